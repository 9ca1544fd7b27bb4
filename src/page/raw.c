#include "refdesk/page/tabs.h"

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

static void add_value(const Printer *printer, const TapeNode *value, int depth);

static void add_container(const Printer *printer, const TapeNode *value, int depth)
{
    Page *page = printer->page;
    page_add(page, STYLE_PLAIN, value->kind == TAPE_ARRAY ? "[" : "{", -1);
    for (const TapeNode *each = tape_first(value); each; each = tape_next(value, each)) {
        start_line(printer, depth + 1);
        if (each->key) {
            g_autofree char *key = tape_key(each);
            json_append_string(g_string_truncate(printer->scratch, 0), key, strlen(key));
            page_add(page, STYLE_LABEL, printer->scratch->str, -1);
            page_add(page, STYLE_PLAIN, ": ", -1);
        }
        const bool folds = each->withheld && !value->withheld;
        if (folds)
            dossier_add_fold(printer->dossier, page);
        if (!folds || printer->dossier->confidential) {
            page_add(page, STYLE_PLAIN, folds ? " " : "", -1);
            add_value(printer, each, depth + 1);
        }
        page_add(page, STYLE_PLAIN, tape_next(value, each) ? "," : "", -1);
    }
    if (tape_first(value))
        start_line(printer, depth);
    page_add(page, STYLE_PLAIN, value->kind == TAPE_ARRAY ? "]" : "}", -1);
}

static void add_value(const Printer *printer, const TapeNode *value, int depth)
{
    if (value->kind == TAPE_ARRAY || value->kind == TAPE_OBJECT) {
        add_container(printer, value, depth);
        return;
    }
    tape_append_json(g_string_truncate(printer->scratch, 0), value, true);
    page_add(printer->page, value->kind == TAPE_STRING ? STYLE_PLAIN : STYLE_FAIR,
             printer->scratch->str, -1);
}

void raw_append(const Dossier *dossier, Page *page)
{
    g_autoptr(GString) scratch = g_string_new(nullptr);
    const Printer printer = {dossier, page, scratch};
    for (guint i = 0; i < dossier->parts->len; i++) {
        page_block(page, BLOCK_TEXT, true);
        add_value(&printer, ((const Review *)dossier->parts->pdata[i])->top, 0);
    }
}
