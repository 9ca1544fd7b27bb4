#include "refdesk/record/prune.h"

#include "refdesk/base/json.h"
#include "refdesk/input/scan.h"
#include "support/support.h"

static const char *const keys[] = {"a", "b", "ab", "0"};

static void append_value(GString *out, GRand *dice, int depth)
{
    static const char *const scalars[] = {"1",   "null", "\"},\\\"\"", "\"\\\\\"",
                                          "NaN", "{ }",  "[]"};
    static const char *const spaces[] = {"", " ", "\n\t"};
    const bool is_object = depth == 3 || g_rand_boolean(dice);
    if (depth == 0 || (depth < 3 && g_rand_boolean(dice))) {
        g_string_append(out, scalars[g_rand_int(dice) % G_N_ELEMENTS(scalars)]);
        return;
    }
    for (int i = 0, count = g_rand_int_range(dice, 1, 5); i < count; i++) {
        const char *space = spaces[g_rand_int(dice) % G_N_ELEMENTS(spaces)];
        const guint key = g_rand_int(dice) % (G_N_ELEMENTS(keys) + 1);
        g_string_append_printf(out, "%s%s", i ? "," : is_object ? "{" : "[", space);
        if (is_object)
            g_string_append_printf(out, "\"%s\"%s:%s",
                                   key < G_N_ELEMENTS(keys) ? keys[key] : "\\u0061", space, space);
        append_value(out, dice, depth - 1);
        g_string_append(out, space);
    }
    g_string_append_c(out, is_object ? '}' : ']');
}

static char *value_at(const GString *text, char *const *path)
{
    g_autoptr(json_object) root = json_parse(text->str, text->len, nullptr, nullptr);
    ck_assert_msg(root, "%s", text->str);
    GString *value = g_string_new(nullptr);
    json_append(value, json_at_steps(root, path));
    return g_string_free(value, FALSE);
}

TEST(a_pruned_record_has_the_same_value_at_each_path)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    gssize saved = 0;
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) record = g_string_new(nullptr);
        g_autoptr(GString) pruned = g_string_new(nullptr);
        g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
        append_value(record, dice, 3);
        g_string_append_len(record, (char[SCAN_PADDING]){0}, SCAN_PADDING);
        g_string_truncate(record, record->len - SCAN_PADDING);
        for (int i = 0; i <= round % 2; i++) {
            char **path = g_new0(char *, 4);
            for (int step = g_rand_int_range(dice, 0, 4); step-- > 0;)
                path[step] = g_strdup(keys[g_rand_int(dice) % G_N_ELEMENTS(keys)]);
            g_ptr_array_add(paths, path);
        }
        record_prune(pruned, record, paths);
        saved += (gssize)record->len - (gssize)pruned->len;
        for (guint i = 0; i < paths->len; i++) {
            g_autofree char *whole = value_at(record, paths->pdata[i]);
            g_autofree char *part = value_at(pruned, paths->pdata[i]);
            ck_assert_str_eq(part, whole);
        }
    }
    ck_assert_int_gt(saved, 0);
}
