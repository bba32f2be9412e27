/* Killed programs and full disks. A script of changes is cut short; the gallery must then be as
 * after the last step that was reported done, or the one after it, and the rest must still run. */
#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/people.h"

enum { STEPS = 7, STATE_SIZE = 512 };

#define FORMAT_1 SPF_SOURCE_DIR "/tests/gallery/format-1.db"

static spf_status take_step(const char *path, const char *method, int step)
{
    spf_gallery *gallery;
    spf_status status = test_try_open(&gallery, path, SPF_OPEN_CREATE, method);
    if (status != SPF_OK)
        return status;
    switch (step) {
    case 1:
        status = test_enroll(gallery, 20, 23, 2);
        break;
    case 2:
        status = spf_gallery_rename(gallery, test_name(20), "Renamed", false);
        break;
    case 3:
        status = spf_gallery_remove(gallery, test_name(21));
        break;
    case 4:
        status = test_enroll(gallery, 23, 25, 1);
        break;
    case 5:
        status = spf_gallery_rename(gallery, test_name(23), "Renamed", true);
        break;
    case 6:
        status = spf_gallery_remove_photo(gallery, 5);
        break;
    default:
        break; /* step 0 only creates the file */
    }
    spf_gallery_close(gallery);
    return status;
}

/* Checks the gallery and words what it holds. */
static void read_state(char *out, const char *path)
{
    *out = '\0';
    if (access(path, F_OK) != 0)
        return;
    spf_gallery *gallery = test_open(path, SPF_OPEN_READ, NULL);
    spf_photo_info *photos;
    size_t count,
        length = (size_t)snprintf(out, STATE_SIZE, "format %d:", test_describe(gallery).format);
    assert_ok(spf_gallery_check(gallery));
    assert_ok(spf_gallery_list(&photos, &count, gallery, NULL));
    for (size_t i = 0; i < count; i++)
        length += (size_t)snprintf(out + length, STATE_SIZE - length, " %s/%lld", photos[i].name,
                                   (long long)photos[i].photo);
    spf_photo_list_free(photos);
    spf_gallery_close(gallery);
}

typedef struct script {
    const char *path, *method;
    const char *origin; /* the gallery to start from, or NULL for none */
    int steps;
    char after[STEPS + 2][STATE_SIZE]; /* [n]: once n steps are done */
    double seconds;
} script;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void rewind_script(const script *play)
{
    remove(play->path);
    if (play->origin)
        test_copy_file(play->origin, play->path);
}

/* From an older format it goes as far as the first change, which upgrades the file. */
static void rehearse(script *out, const char *path, const char *method, const char *origin)
{
    *out = (script){path, method, origin, .steps = origin ? 2 : STEPS};
    rewind_script(out);
    read_state(out->after[0], path);
    for (int step = 0; step < out->steps; step++) {
        double start = now();
        assert_ok(take_step(path, method, step));
        out->seconds += now() - start;
        read_state(out->after[step + 1], path);
    }
    rewind_script(out);
}

static void assert_recovers(const script *play, int done)
{
    char found[STATE_SIZE];
    read_state(found, play->path);
    done += done < play->steps && strcmp(found, play->after[done]) != 0;
    assert_string_equal(found, play->after[done]);
    for (; done < play->steps; done++)
        assert_ok(take_step(play->path, play->method, done));
    read_state(found, play->path);
    assert_string_equal(found, play->after[play->steps]);
    rewind_script(play);
}

static int steps_before_a_kill(const script *play, double seconds)
{
    int reports[2];
    assert_that(pipe(reports) == 0);
    pid_t child = fork();
    assert_that(child >= 0);
    if (child == 0) {
        for (int step = 0; step < play->steps; step++)
            if (take_step(play->path, play->method, step) != SPF_OK ||
                write(reports[1], "", 1) != 1)
                _exit(1);
        _exit(0);
    }
    close(reports[1]);
    usleep((useconds_t)(seconds * 1e6));
    kill(child, SIGKILL);
    int outcome;
    assert_that(waitpid(child, &outcome, 0) == child && (WIFSIGNALED(outcome) || outcome == 0));
    char done[STEPS];
    ssize_t count = read(reports[0], done, sizeof done);
    close(reports[0]);
    return (int)count;
}

static void two_hundred_kills_lose_nothing(void **state)
{
    (void)state;
    static script plays[3];
    rehearse(&plays[0], test_scratch("killed.db"), NULL, NULL);
    rehearse(&plays[1], test_scratch("killed-fitted.db"), "pca:size=16", NULL);
    rehearse(&plays[2], test_scratch("killed-old.db"), NULL, FORMAT_1);
    spf_random random = {1};
    for (int kills = 0; kills < 200;) {
        script *play = &plays[kills % 3];
        int done = steps_before_a_kill(play, spf_random_between(&random, 0, play->seconds));
        assert_recovers(play, done);
        kills += done < play->steps;
        play->seconds *= done < play->steps ? 1.01 : 0.9; /* follows the machine's load */
    }
}

static ssize_t (*real_write)(int file, const void *bytes, size_t size, off_t offset);
static long writes_left = -1;

static ssize_t write_until_full(int file, const void *bytes, size_t size, off_t offset)
{
    if (writes_left != 0) {
        writes_left--;
        return real_write(file, bytes, size, offset);
    }
    errno = ENOSPC;
    return -1;
}

/* Gives the number of writes that the script needs, to within `stride`. */
static long fill_the_disk(const char *origin, long stride)
{
    static script play;
    rehearse(&play, test_scratch("full.db"), NULL, origin);
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    const char *call = system->xGetSystemCall(system, "pwrite64") ? "pwrite64" : "pwrite";
    real_write = (ssize_t(*)(int, const void *, size_t, off_t))system->xGetSystemCall(system, call);
    assert_that(real_write);
    system->xSetSystemCall(system, call, (sqlite3_syscall_ptr)write_until_full);
    int done = 0;
    long room = 0;
    for (; done < play.steps; room += stride) {
        writes_left = room;
        spf_status status = SPF_OK;
        for (done = 0; done < play.steps && status == SPF_OK; done += status == SPF_OK)
            status = take_step(play.path, NULL, done);
        writes_left = -1;
        if (done < play.steps)
            assert_fails(status, SPF_ERR_IO, "full.db: the disk is full");
        assert_recovers(&play, done);
    }
    system->xSetSystemCall(system, call, NULL);
    return room;
}

static void a_full_disk_loses_nothing(void **state)
{
    (void)state;
    assert_that(fill_the_disk(NULL, 7) > 100);
    assert_that(fill_the_disk(FORMAT_1, 1) > 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hundred_kills_lose_nothing),
        cmocka_unit_test(a_full_disk_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
