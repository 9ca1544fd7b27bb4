#include "refdesk/input/tape.h"

#include "refdesk/base/json.h"
#include "refdesk/input/marker.h"
#include "support/support.h"

TEST(every_marker_finds_what_a_plain_loop_finds)
{
    constexpr size_t SIZE = 8 * MARKER_BLOCK;
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 300; round++) {
        char bytes[SIZE];
        uint16_t expected[SIZE];
        size_t count = 0;
        for (size_t at = 0; at < SIZE; at++) {
            const guchar byte = g_rand_int(random) % (round % 40 + 1) ? 'a' : g_rand_int(random);
            bytes[at] = (char)byte;
            if (byte == '"' || byte == '\\' || byte < ' ' || byte >= 0x80)
                expected[count++] = (uint16_t)at;
        }
        for (Marker *const *marker = markers(); *marker; marker++) {
            uint16_t found[SIZE + MARKER_BLOCK];
            ck_assert_uint_eq((*marker)(bytes, SIZE, found), count);
            ck_assert(memcmp(found, expected, count * sizeof *found) == 0);
        }
    }
}

static char *respell(const char *text, size_t length)
{
    g_autoptr(json_object) tree = json_parse(text, length, nullptr, nullptr);
    ck_assert_msg(tree, "json-c refuses %.*s", (int)MIN(length, 3000), text);
    GString *out = g_string_new(nullptr);
    json_append(out, tree);
    return g_string_free(out, FALSE);
}

TEST(what_the_tape_accepts_of_a_sample_with_slips_json_c_reads_the_same)
{
    static const char slips[] = "{}[]\",:\\u0e-. \n\x01";
    g_autofree char *sample = read_file(SAMPLES "/0000.00006v1.json");
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GString) written = g_string_new(nullptr);
    g_auto(Tape) tape = {};
    const size_t length = strlen(sample);
    int accepted = 0;
    for (int round = 0; round < 500; round++) {
        g_string_append_len(g_string_assign(text, sample), (char[SCAN_PADDING]){}, SCAN_PADDING);
        for (int left = g_rand_int_range(random, 1, 4); left; left--)
            text->str[g_rand_int_range(random, 1, (gint32)length)] =
                slips[g_rand_int_range(random, 0, sizeof slips - 1)];
        if (!tape_read(&tape, text->str, length))
            continue;
        tape_append_json(g_string_truncate(written, 0), tape.nodes, true);
        g_autofree char *ours = respell(written->str, written->len);
        g_autofree char *theirs = respell(text->str, tape.length);
        ck_assert(strcmp(ours, theirs) == 0);
        accepted++;
    }
    ck_assert_int_gt(accepted, 80);
}
