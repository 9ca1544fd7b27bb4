#include "verify_audit.h"

#include "refdesk/base/evict.h"
#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <utime.h>

/* Raise the number whenever a paper is read or matched differently. */
#define RULES PACKAGE_VERSION "-1"
/* Found, unfound, the lacks, and last the key, which a truncated entry does not have. */
#define ENTRY_TYPE "(uia(yyss)t)"

constexpr uint64_t CACHE_BYTES = 128 << 20;

static void clear_lack(void *data)
{
    const Lack *lack = data;
    g_free(lack->words);
    g_free(lack->passage);
}

static Audit *audit_empty(void)
{
    Audit *audit = g_new0(Audit, 1);
    audit->lacks = g_array_new(FALSE, FALSE, sizeof(Lack));
    g_array_set_clear_func(audit->lacks, clear_lack);
    return audit;
}

void audit_free(void *data)
{
    Audit *audit = data;
    g_array_unref(audit->lacks);
    g_free(audit->failure);
    g_free(audit);
}

Audit *audit_of_failure(const GError *error)
{
    Audit *audit = audit_empty();
    audit->failure = text_line(error->message, -1);
    audit->unfound = -1;
    return audit;
}

Audit *audit_new(const Review *review, const Concordance *concordance)
{
    Audit *audit = audit_empty();
    g_autoptr(GArray) targets = targets_of_review(review, concordance);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < targets->len; i++) {
        const Target *target = &g_array_index(targets, Target, i);
        if (target->how == HOW_LIKELY || !(target->spot.found || finding_words(target->finding)))
            continue;
        const Passage *passage = review_passage(review, target->mention.passage);
        g_autofree char *words = target_wording(passage->text, target);
        const char *identity = target->how == HOW_PLACE ? target->mention.place.key : words;
        if (!g_hash_table_add(seen, g_strdup_printf("%d %s", target->finding, identity)))
            continue;
        audit->found += target->spot.found;
        audit->unfound += target->finding == FINDING_UNFOUND;
        if (target->spot.found)
            continue;
        const Lack lack = {target->how, target->finding, g_steal_pointer(&words),
                           text_line(passage->path, -1)};
        g_array_append_val(audit->lacks, lack);
    }
    if (concordance_is_other_version(concordance, review) ||
        paper_why_unread(concordance_paper(concordance)))
        audit->unfound = -1;
    return audit;
}

uint64_t audit_key(uint64_t record, const char *paper_path, int file_version)
{
    struct stat status = {};
    (void)stat(paper_path, &status);
    const int64_t facts[] = {(int64_t)record, file_version,          (int64_t)status.st_ino,
                             status.st_size,  status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return hash_bytes(facts, sizeof facts, hash_text(RULES) ^ hash_text(paper_path));
}

static char *entry_path(uint64_t key)
{
    g_autofree char *name = g_strdup_printf("audits/%016" PRIx64, key);
    return file_home_path(HOME_CACHE, name);
}

Audit *audit_read(uint64_t key)
{
    g_autofree char *path = entry_path(key);
    char *bytes = nullptr;
    size_t length = 0;
    if (!g_file_get_contents(path, &bytes, &length, nullptr))
        return nullptr;
    g_autoptr(GVariant) entry = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(ENTRY_TYPE), bytes, length, FALSE, g_free, bytes));
    Audit *audit = audit_empty();
    g_autoptr(GVariantIter) lacks = nullptr;
    uint64_t stated = 0;
    g_variant_get(entry, ENTRY_TYPE, &audit->found, &audit->unfound, &lacks, &stated);
    Lack lack = {};
    const char *words = nullptr;
    const char *passage = nullptr;
    while (g_variant_iter_next(lacks, "(yy&s&s)", &lack.how, &lack.finding, &words, &passage)) {
        lack.words = text_line(words, -1);
        lack.passage = text_line(passage, -1);
        g_array_append_val(audit->lacks, lack);
        if (lack.how > HOW_LIKELY || lack.finding > FINDING_OTHER_VERSION ||
            !finding_words(lack.finding))
            stated = 0;
    }
    if (stated != key) {
        audit_free(audit);
        return nullptr;
    }
    (void)utime(path, nullptr);
    return audit;
}

void audit_write(uint64_t key, const Audit *audit)
{
    GVariantBuilder lacks = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(yyss)"));
    for (guint i = 0; i < audit->lacks->len; i++) {
        const Lack *lack = &g_array_index(audit->lacks, Lack, i);
        g_variant_builder_add(&lacks, "(yyss)", lack->how, lack->finding, lack->words,
                              lack->passage);
    }
    g_autoptr(GVariant) entry =
        g_variant_ref_sink(g_variant_new(ENTRY_TYPE, audit->found, audit->unfound, &lacks, key));
    g_autofree char *path = entry_path(key);
    if (file_make_parents(path, nullptr))
        (void)file_replace(path, g_variant_get_data(entry), g_variant_get_size(entry), false,
                           nullptr);
}

void audit_sweep(void)
{
    g_autofree char *folder = file_home_path(HOME_CACHE, "audits");
    evict_oldest(folder, CACHE_BYTES, INT64_MAX, nullptr);
}
