#include "refdesk/base/hash.h"
#include "refdesk/marks/agreement.h"
#include "support/marking.h"
#include "support/records.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

static void sync_all(Marks *first, Marks *second)
{
    mkdir("shared", 0700);
    run_request(first, REQUEST_SYNC, "shared");
    run_request(second, REQUEST_SYNC, "shared");
    run_request(first, REQUEST_SYNC, "shared");
}

static void assert_sees_ben(Marks *ana, bool sees)
{
    const PaperMarks *paper = marks_paper(ana, PAPER);
    ck_assert_uint_eq(paper->team_count, sees);
    ck_assert_uint_eq(paper->hidden_count, !sees);
    ck_assert_uint_eq(paper->answer_count, sees);
    ck_assert_int_eq(paper->final, sees ? DECISION_KEEP : DECISION_NONE);
    ck_assert_str_eq(paper->final_by, sees ? "ben" : "");
    Standing standing;
    marks_standings(ana, &(uint64_t){hash_text(PAPER)}, 1, &standing);
    ck_assert_int_eq(standing.final, paper->final);
    g_autofree char *history = history_text(ana, PAPER);
    ck_assert((strstr(history, "ben") != nullptr) == sees);
}

TEST(the_blind_holds_until_i_decide_or_lift_it)
{
    g_autoptr(Marks) ana = open_as("ana.db", "ana");
    g_autoptr(Marks) ben = open_as("ben.db", "ben");
    make_every_edit(ben);
    make_edit(ben, PAPER, (MarkEdit){.kind = EDIT_FINAL, .value = DECISION_KEEP});
    make_edit(ben, "", (MarkEdit){.kind = EDIT_UNBLIND, .value = 1});
    write_text(ana, EDIT_NOTE, PAPER, "not yet a decision");
    sync_all(ana, ben);
    restore_from(ana, ben);
    assert_sees_ben(ana, false);
    ck_assert_int_eq(marks_decision_of(ana, hash_text(PAPER), "Ben"), DECISION_KEEP);
    g_autoptr(Marks) browser =
        marks_new(&(MarksOptions){.path = "ana.db", .screener = "ana", .live = true});
    ck_assert_int_eq(marks_decision_of(browser, hash_text(PAPER), "ben"), DECISION_NONE);

    for (int lifted = 1; lifted >= 0; lifted--) {
        make_edit(ana, "", (MarkEdit){.kind = EDIT_UNBLIND, .value = lifted});
        assert_sees_ben(ana, lifted);
    }
    decide(ana, PAPER, DECISION_MAYBE);
    assert_sees_ben(ana, true);
    ck_assert_str_eq(marks_paper(ana, PAPER)->team->tags[1], "group");
    ck_assert_ptr_null(marks_paper(ana, PAPER)->tags[0]);
}

TEST(a_conflict_lasts_until_anyone_sets_the_final_decision)
{
    g_autoptr(Marks) ana = open_as("ana.db", "ana");
    g_autoptr(Marks) ben = open_as("ben.db", "ben");
    decide(ana, PAPER, DECISION_KEEP);
    decide(ben, PAPER, DECISION_DROP);
    decide(ana, "agreed", DECISION_DROP);
    decide(ben, "agreed", DECISION_DROP);
    decide(ana, "alone", DECISION_KEEP);
    sync_all(ana, ben);
    ck_assert(marks_paper(ana, PAPER)->conflict && !marks_paper(ana, "agreed")->conflict);
    ck_assert_int_eq(marks_paper(ana, "agreed")->final, DECISION_DROP);
    ck_assert_int_eq(marks_paper(ana, "alone")->final, DECISION_NONE);

    make_edit(ben, PAPER, (MarkEdit){.kind = EDIT_FINAL, .value = DECISION_DROP});
    sync_all(ana, ben);
    make_edit(ana, PAPER, (MarkEdit){.kind = EDIT_FINAL, .value = DECISION_MAYBE});
    sync_all(ana, ben);
    ck_assert(!marks_paper(ben, PAPER)->conflict);
    ck_assert_int_eq(marks_paper(ben, PAPER)->final, DECISION_MAYBE);
    ck_assert_int_eq(marks_paper(ana, PAPER)->decision, DECISION_KEEP);
    ck_assert(!try_request(ben, REQUEST_UNDO, nullptr, nullptr));
    run_request(ana, REQUEST_UNDO, nullptr);
    sync_all(ana, ben);
    ck_assert_int_eq(marks_paper(ben, PAPER)->final, DECISION_DROP);
}

/* 20 + 15 of 50 agree, where chance gives (25 * 30 + 25 * 20) / 2500 = 0.5: kappa is 0.4. */
TEST(kappa_is_agreement_beyond_chance)
{
    g_autoptr(Marks) ana = open_as(nullptr, "ana");
    g_autoptr(GString) lines = g_string_new(nullptr);
    uint64_t papers[52];
    for (int i = 0; i < 51; i++) {
        g_autofree char *key = numbered_key(i);
        papers[i] = papers[i + 1] = hash_text(key);
        g_autofree char *mine =
            record_of("paper=%s | kind=mark | value=%s", key, i < 25 ? "keep" : "drop");
        g_autofree char *theirs = record_of("paper=%s | kind=mark | value=%s | screener=ben", key,
                                            i < 20 || i >= 40 ? "keep" : "drop");
        g_string_append_printf(lines, "%s\n%s\n", mine, i < 50 ? theirs : "");
    }
    restore_text(ana, lines->str, nullptr);
    g_auto(Agreement) all = marks_agreement(ana, papers, G_N_ELEMENTS(papers));
    ck_assert_uint_eq(g_array_index(all.progress, ScreenerProgress, 0).decided, 51);
    const PairAgreement *pair = &g_array_index(all.pairs, PairAgreement, 0);
    ck_assert_uint_eq(pair->shared, 50);
    ck_assert_uint_eq(pair->agreed, 35);
    ck_assert_double_eq_tol(pair->kappa, 0.4, 1e-12);
    g_auto(Agreement) keeps = marks_agreement(ana, papers, 20);
    ck_assert(isnan(g_array_index(keeps.pairs, PairAgreement, 0).kappa));
}

TEST(my_file_has_my_marks_and_no_reviews_words)
{
    g_autoptr(Marks) ana = open_as("ana.db", "../Ana B");
    g_autoptr(Marks) ben = open_as("ben.db", "ben");
    make_every_edit(ana);
    write_text(ben, EDIT_NOTE, PAPER, "by the other");
    sync_all(ana, ben);
    g_autofree char *file = read_file("shared/..%2Fana b.marks");
    assert_contains(file, "See Table 2.");
    assert_lacks(file, "Why?");
    assert_lacks(file, "mark:none");
    assert_lacks(file, "by the other");
    g_autofree char *before = output_of("ls -Ai --full-time shared; cksum ./*.db");
    g_autoptr(Marks) again = open_as("ana.db", "../Ana B");
    sync_all(again, ben);
    g_autofree char *after = output_of("ls -Ai --full-time shared; cksum ./*.db");
    ck_assert_str_eq(before, after);
}

static const struct {
    const char *shell;
    const char *note;
    bool fails;
} copies[] = {
    {"head -c -40 whole", "first", false},
    {"head -c -40 whole; head -c 40 /dev/zero", "first", false},
    {"head -c 0 whole", nullptr, false},
    {"sed s/second/sekond/ whole", "first", true},
    {"printf '\\357\\273\\277'; sed 's/$/\\r/' whole", "second", false},
    {"echo '<<<<<<< HEAD'; sort -r whole", "second", true},
};

TEST_EACH(only_whole_lines_of_a_bad_copy_are_merged, copies)
{
    g_autoptr(Marks) ana = open_as("ana.db", "ana");
    g_autoptr(Marks) ben = open_as("ben.db", "ben");
    decide(ana, PAPER, DECISION_KEEP);
    write_text(ben, EDIT_NOTE, PAPER, "first");
    write_text(ben, EDIT_NOTE, PAPER, "second");
    ck_assert_int_eq(mkdir("shared", 0700), 0);
    run_request(ben, REQUEST_SYNC, "shared");
    g_free(output_of("mv shared/ben.marks whole; (%s) > shared/ben.marks", copies[_i].shell));
    ck_assert(try_request(ana, REQUEST_SYNC, "shared", nullptr) != copies[_i].fails);
    const PaperMarks *paper = marks_paper(ana, PAPER);
    ck_assert_pstr_eq(paper->team_count ? paper->team->note : nullptr, copies[_i].note);
    ck_assert(g_file_test("shared/ana.marks", G_FILE_TEST_EXISTS));
    sync_all(ben, ana);
    run_request(ana, REQUEST_SYNC, "shared");
    ck_assert_str_eq(marks_paper(ana, PAPER)->team->note, "second");
}

TEST(a_link_in_the_place_of_my_file_is_not_followed)
{
    g_autoptr(Marks) ana = open_as(nullptr, "ana");
    decide(ana, PAPER, DECISION_KEEP);
    g_free(output_of("mkdir shared && echo precious > mine && ln -s ../mine shared/ana.marks &&"
                     " mkfifo shared/pipe.marks"));
    g_autoptr(GError) error = nullptr;
    ck_assert(!try_request(ana, REQUEST_SYNC, "shared", &error));
    assert_contains(error->message, "not a plain file");
    g_autofree char *text = read_file("mine");
    ck_assert_str_eq(text, "precious\n");
}

/* The last two are one person's two machines. */
static const char *const names[] = {"ana", "ben", "cy", "cy"};
constexpr int MACHINES = G_N_ELEMENTS(names);
constexpr int PAPERS = 3;

typedef struct {
    GRand *random;
    Marks *marks[MACHINES];
    GPtrArray *typed[PAPERS];
} Group;

static int pick(Group *group, int count)
{
    return g_rand_int_range(group->random, 0, count);
}

static void type_something(Group *group, Marks *marks, int paper, const char *key)
{
    char *text = g_strdup_printf("text %u.", g_rand_int(group->random));
    g_ptr_array_add(group->typed[paper], text);
    const bool is_reply = pick(group, 3) == 0;
    make_edit(marks, key,
              (MarkEdit){.kind = is_reply ? EDIT_REPLY : EDIT_NOTE,
                         .name = is_reply ? "c1" : nullptr,
                         .text = text,
                         .seen = pick(group, 4) ? nullptr : ""});
}

static void act(Group *group)
{
    const int who = pick(group, MACHINES);
    Marks *marks = group->marks[who];
    const int paper = pick(group, PAPERS);
    g_autofree char *key = numbered_key(paper);
    const int choice = pick(group, 13);
    if (choice < 3) {
        type_something(group, marks, paper, key);
    } else if (choice < 5) {
        make_edit(
            marks, key,
            (MarkEdit){.kind = choice == 3 ? EDIT_DECISION : EDIT_FINAL, .value = pick(group, 4)});
    } else if (choice == 5) {
        write_text(marks, pick(group, 2) ? EDIT_TAG : EDIT_UNTAG, key, "tag");
    } else if (choice == 6) {
        write_text(marks, EDIT_NOTE, key, "");
    } else if (choice < 9) {
        try_request(marks, pick(group, 4) ? REQUEST_UNDO : REQUEST_REDO, nullptr, nullptr);
    } else if (choice == 9) {
        restore_from(marks, group->marks[pick(group, MACHINES)]);
    } else if (choice == 10) {
        g_autofree char *path = g_strdup_printf("shared/%s.marks", names[who]);
        struct stat status;
        if (stat(path, &status) == 0)
            ck_assert_int_eq(truncate(path, pick(group, (int)status.st_size + 1)), 0);
    } else {
        run_request(marks, REQUEST_SYNC, "shared");
    }
}

/* The lines that hold for everyone. */
static char *shared_lines(Marks *marks)
{
    g_autofree char *dump = dump_of(marks);
    const char *first = strstr(dump, "{\"paper\"");
    return g_strdup(first ? first : "");
}

TEST_TIMES(screeners_who_sync_in_any_order_converge_and_lose_no_text, 12)
{
    Group group = {.random = g_rand_new_with_seed((guint32)_i)};
    ck_assert_int_eq(mkdir("shared", 0700), 0);
    for (int i = 0; i < MACHINES; i++) {
        g_autofree char *path = g_strdup_printf("%d.db", i);
        group.marks[i] = open_as(path, names[i]);
        make_edit(group.marks[i], "", (MarkEdit){.kind = EDIT_UNBLIND, .value = 1});
        ck_assert(!marks_are_blind(group.marks[i]));
    }
    for (int i = 0; i < PAPERS; i++)
        group.typed[i] = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < 80; i++)
        act(&group);
    for (int i = 0, start = pick(&group, MACHINES); i < 2 * MACHINES; i++)
        run_request(group.marks[(start + i) % MACHINES], REQUEST_SYNC, "shared");

    g_autofree char *first = shared_lines(group.marks[0]);
    for (int i = 0; i < MACHINES; i++) {
        g_autofree char *lines = shared_lines(group.marks[i]);
        ck_assert_msg(g_str_equal(first, lines), "machine %d differs", i);
        for (int paper = 0; paper < PAPERS; paper++) {
            g_autofree char *key = numbered_key(paper);
            ck_assert_int_eq(marks_paper(group.marks[i], key)->final,
                             marks_paper(group.marks[0], key)->final);
            ck_assert_str_eq(marks_paper(group.marks[2], key)->note,
                             marks_paper(group.marks[3], key)->note);
            g_autofree char *history = history_text(group.marks[i], key);
            for (guint at = 0; at < group.typed[paper]->len; at++)
                assert_contains(history, (const char *)group.typed[paper]->pdata[at]);
        }
    }
    for (int i = 0; i < MACHINES; i++)
        marks_free(group.marks[i]);
    for (int i = 0; i < PAPERS; i++)
        g_ptr_array_unref(group.typed[i]);
    g_rand_free(group.random);
}
