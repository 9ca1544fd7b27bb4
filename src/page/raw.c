#include "refdesk/page/tabs.h"
#include "refdesk/record/unpack.h"

#include <string.h>

typedef struct {
    const Dossier *dossier;
    Page *page;
    GString *scratch;
} Printer;

static void start_line(const Printer *printer, int depth)
{
    Block *block = page_block(printer->page, BLOCK_TEXT, false);
    block->indent = 2 * depth;
    block->hang = 2;
}

static void add_value(const Printer *printer, const char *key, json_object *value, int depth);

static void add_container(const Printer *printer, json_object *value, int depth)
{
    Page *page = printer->page;
    const bool is_array = json_object_is_type(value, json_type_array);
    size_t written = 0;
    page_add(page, STYLE_PLAIN, is_array ? "[" : "{", -1);
    for (; written < json_length(value); written++) {
        page_add(page, STYLE_PLAIN, written ? "," : "", -1);
        start_line(printer, depth + 1);
        add_value(printer, "", json_item(value, written), depth + 1);
    }
    if (!is_array) {
        json_object_iter member;
        json_object_object_foreachC (value, member) {
            page_add(page, STYLE_PLAIN, written++ ? "," : "", -1);
            start_line(printer, depth + 1);
            json_append_string(g_string_truncate(printer->scratch, 0), member.key,
                               strlen(member.key));
            page_add(page, STYLE_LABEL, printer->scratch->str, -1);
            page_add(page, STYLE_PLAIN, ": ", -1);
            add_value(printer, member.key, member.val, depth + 1);
        }
    }
    if (written)
        start_line(printer, depth);
    page_add(page, STYLE_PLAIN, is_array ? "]" : "}", -1);
}

static void add_value(const Printer *printer, const char *key, json_object *value, int depth)
{
    if (value && record_is_confidential(key, value)) {
        dossier_add_fold(printer->dossier, printer->page);
        if (!printer->dossier->confidential)
            return;
        page_add(printer->page, STYLE_PLAIN, " ", -1);
    }
    if (json_object_is_type(value, json_type_array) ||
        json_object_is_type(value, json_type_object)) {
        add_container(printer, value, depth);
        return;
    }
    json_append(g_string_truncate(printer->scratch, 0), value);
    page_add(printer->page, json_object_is_type(value, json_type_string) ? STYLE_PLAIN : STYLE_FAIR,
             printer->scratch->str, -1);
}

void raw_append(const Dossier *dossier, Page *page)
{
    g_autoptr(GString) scratch = g_string_new(nullptr);
    const Printer printer = {dossier, page, scratch};
    start_line(&printer, 0);
    add_value(&printer, "", dossier->review->record, 0);
}
