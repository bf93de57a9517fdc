#include "server/store/sqlite/wal.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/system/log.h"

/* The layout is in SQLite's description of its file format. Numbers are big-endian. */
enum {
    MAGIC = 0x377f0682, /* plus 1 where checksums are made of big-endian words */
    HEADER_SIZE = 32,
    HEADER_PAGE_SIZE = 8,
    HEADER_SALT = 16,
    HEADER_CHECKSUM = 24,
    FRAME_HEADER_SIZE = 24,
    FRAME_COMMIT = 4,
    FRAME_SALT = 8,
    FRAME_CHECKSUM = 16,
    PAIR_SIZE = 8,
};

typedef struct {
    bool big_endian;
    uint32_t sums[2];
} Checksum;

static uint32_t word_at(const uint8_t *bytes, bool big_endian)
{
    uint32_t word = 0;

    memcpy(&word, bytes, sizeof word);
    return big_endian ? GUINT32_FROM_BE(word) : GUINT32_FROM_LE(word);
}

static void add_to(Checksum *checksum, const uint8_t *bytes, size_t length)
{
    for (size_t at = 0; at < length; at += PAIR_SIZE) {
        checksum->sums[0] += word_at(bytes + at, checksum->big_endian) + checksum->sums[1];
        checksum->sums[1] += word_at(bytes + at + 4, checksum->big_endian) + checksum->sums[0];
    }
}

static bool matches(const Checksum *checksum, const uint8_t *stored)
{
    return checksum->sums[0] == word_at(stored, true) &&
           checksum->sums[1] == word_at(stored + 4, true);
}

static bool read_header(const uint8_t *header, Checksum *checksum)
{
    const uint32_t page_size = word_at(header + HEADER_PAGE_SIZE, true);

    *checksum = (Checksum){.big_endian = (header[3] & 1) != 0};
    add_to(checksum, header, HEADER_CHECKSUM);
    return (word_at(header, true) & ~1U) == MAGIC && page_size % 512 == 0 &&
           matches(checksum, header + HEADER_CHECKSUM);
}

static bool mend_header(uint8_t *header, Checksum *checksum)
{
    for (int bit = 0; bit < HEADER_SIZE * 8; bit++) {
        header[bit / 8] ^= (uint8_t)(1 << bit % 8);
        if (read_header(header, checksum))
            return true;
        header[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    return false;
}

/* A crash can leave the last frame torn, but no commit after it. */
static int count_lost_commits(const uint8_t *header, Checksum checksum, const uint8_t *log,
                              size_t size)
{
    const size_t page_size = word_at(header + HEADER_PAGE_SIZE, true);
    const size_t frame_size = FRAME_HEADER_SIZE + page_size;
    bool sound = true;
    int lost = 0;

    for (size_t at = HEADER_SIZE; size - at >= frame_size; at += frame_size) {
        const uint8_t *frame = log + at;
        const bool current = memcmp(frame + FRAME_SALT, header + HEADER_SALT, PAIR_SIZE) == 0;

        lost += !sound && current && word_at(frame + FRAME_COMMIT, true) != 0;
        if (!sound)
            continue;
        add_to(&checksum, frame, PAIR_SIZE);
        add_to(&checksum, frame + FRAME_HEADER_SIZE, page_size);
        sound = current && matches(&checksum, frame + FRAME_CHECKSUM);
    }
    return lost;
}

/* As when a power cut came before any of it reached the disk. */
static bool is_blank(const uint8_t *log, size_t size)
{
    return *log == 0 && memcmp(log, log + 1, size - 1) == 0;
}

/* The name follows from the contents, so trying again makes no second copy. */
static char *keep_copy(const char *path, const uint8_t *log, size_t size, GError **error)
{
    g_autofree char *hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, log, size);
    g_autofree char *copy = g_strdup_printf("%s.damaged-%.8s", path, hash);
    g_autoptr(GError) cause = NULL;

    if (g_file_test(copy, G_FILE_TEST_EXISTS) ||
        g_file_set_contents_full(copy, (const char *)log, (gssize)size,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                                 &cause))
        return g_steal_pointer(&copy);
    sql_fail(error, STORE_ERROR_NOT_NOW,
             "its write-ahead log is damaged, and no copy can be kept: %s", cause->message);
    return NULL;
}

static bool write_header(const char *path, const uint8_t *header, GError **error)
{
    const int fd = open(path, O_WRONLY | O_CLOEXEC);
    const bool written = (fd >= 0 && write(fd, header, HEADER_SIZE) == HEADER_SIZE) ||
                         sql_problem_errno(error, "mend", path);

    if (fd >= 0)
        close(fd);
    return written;
}

static bool check(const char *path, const uint8_t *log, size_t size, bool *lost, GError **error)
{
    uint8_t header[HEADER_SIZE];
    Checksum checksum;

    memcpy(header, log, sizeof header);
    const bool sound = read_header(header, &checksum);
    const bool usable = sound || mend_header(header, &checksum);
    const int commits = usable ? count_lost_commits(header, checksum, log, size) : 0;
    if (sound && commits == 0)
        return true;
    g_autofree char *copy = keep_copy(path, log, size, error);
    if (!copy || (usable && !sound && !write_header(path, header, error)))
        return false;
    *lost = !usable || commits > 0;
    if (!usable)
        log_line(LOG_LEVEL_ERROR,
                 "the header of %s is damaged, so the newest games and moves are lost; a copy is "
                 "kept as %s",
                 path, copy);
    else if (commits > 0)
        log_line(LOG_LEVEL_ERROR,
                 "%s is damaged, so at least its last %d commits are lost; a copy is kept as %s",
                 path, commits, copy);
    else
        log_line(
            LOG_LEVEL_ERROR,
            "the header of %s was damaged, and is mended with nothing lost; a copy is kept as %s",
            path, copy);
    return true;
}

bool wal_inspect(const char *database, bool *lost, GError **error)
{
    g_autofree char *path = g_strconcat(database, "-wal", NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const uint8_t *log = file ? (const uint8_t *)g_mapped_file_get_contents(file) : NULL;
    struct stat status;

    if (!log || g_mapped_file_get_length(file) < HEADER_SIZE)
        return true;
    if (is_blank(log, g_mapped_file_get_length(file))) {
        log_limited(LOG_LEVEL_ERROR,
                    "%s holds only zeros, so the newest games and moves may be lost", path);
        *lost = true;
        return true;
    }
    if (stat(database, &status) != 0 || status.st_size == 0)
        return sql_fail(error, STORE_ERROR_OTHER,
                        "it is damaged: %s is there, but its database is missing or empty", path);
    return check(path, log, g_mapped_file_get_length(file), lost, error);
}
