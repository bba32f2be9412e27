#include "support/program.h"

#include <spectroface/io.h>
#include <sys/wait.h>
#include <unistd.h>

#include "synth/synth.h"

struct program_output printed;

/* For a sanitized program. Its own exit status of 1 would pass for verify's "no". The leak check
 * crashes on the thread-local storage of libraries loaded at run time unless it leaves that alone.
 */
static void set_sanitizer_options(void)
{
    g_setenv("LSAN_OPTIONS",
             "suppressions='" SPF_SOURCE_DIR "/tests/support/known_leaks.txt':print_suppressions=0",
             true);
    g_setenv("ASAN_OPTIONS", "exitcode=99:intercept_tls_get_addr=0", true);
    g_setenv("UBSAN_OPTIONS", "exitcode=99", true);
}

int program_enter_new_folder(void **state)
{
    (void)state;
    static int folders;
    if (folders == 0) {
        char *path = g_strconcat(SPF_BINARY_DIR ":", g_getenv("PATH"), NULL);
        g_setenv("PATH", path, true);
        g_setenv("LC_ALL", "C", true);
        g_setenv("LANG", "C", true);
        g_free(path);
        set_sanitizer_options();
    }
    const char *folder = test_scratch("%d", ++folders);
    return g_mkdir_with_parents(folder, 0755) || chdir(folder);
}

/* Takes over both texts. */
static void keep_output(char *out, char *err)
{
    g_free(printed.out);
    g_free(printed.err);
    json_decref(printed.rows);
    printed = (struct program_output){out, err, json_array()};
    for (const char *line = out, *end; (end = strchr(line, '\n')); line = end + 1) {
        json_t *row = json_loadb(line, (size_t)(end - line), 0, NULL);
        if (row)
            json_array_append_new(printed.rows, row);
    }
}

static int status_of(int wait_status)
{
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : -WTERMSIG(wait_status);
}

void program_shell(const char *file, int line, int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *words[] = {"bash", "-e", "-o", "pipefail", "-c", command, NULL};
    char *out, *err;
    int ended;
    assert_that(
        g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &ended, NULL));
    keep_output(out, err);
    if (status_of(ended) != status) {
        fprintf(stderr, "%s%sexit status %d, not %d\n", out, err, status_of(ended), status);
        test_fail(command, "wrong exit status", file, line);
    }
    g_free(command);
}

GPid program_start(FILE **out, int err, const char *command)
{
    g_auto(GStrv) words = NULL;
    assert_that(g_shell_parse_argv(command, NULL, &words, NULL));
    GPid process;
    int pipe_end;
    assert_that(g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
        NULL, NULL, -1, -1, err, NULL, NULL, 0, &process, NULL, &pipe_end, NULL, NULL));
    *out = fdopen(pipe_end, "r");
    assert_that(*out);
    return process;
}

const char *program_await_line(FILE *from, const char *words)
{
    static char line[1024];
    do {
        if (!fgets(line, sizeof line, from))
            test_fail(words, "never came", __FILE__, __LINE__);
    } while (!strstr(line, words));
    return line;
}

int program_finish(GPid process, FILE *out)
{
    GString *text = g_string_new(NULL);
    for (int byte; (byte = getc(out)) != EOF;)
        g_string_append_c(text, (char)byte);
    fclose(out);
    keep_output(g_string_free(text, false), g_strdup(""));
    int ended;
    assert_that(waitpid(process, &ended, 0) == process);
    return status_of(ended);
}

json_t *row_field(size_t row, const char *key)
{
    json_t *field = json_object_get(json_array_get(printed.rows, row), key);
    if (!field)
        test_fail(key, printed.out, __FILE__, __LINE__);
    return field;
}

const char *row_text(size_t row, const char *key)
{
    json_t *field = row_field(row, key);
    assert_that(json_is_string(field) || json_is_null(field));
    return json_is_null(field) ? "null" : json_string_value(field);
}

double row_number(size_t row, const char *key)
{
    assert_that(json_is_number(row_field(row, key)));
    return json_number_value(row_field(row, key));
}

static spf_grey new_canvas(int width, int height)
{
    spf_grey canvas;
    assert_ok(spf_grey_create(&canvas, width, height));
    return canvas;
}

static void save_and_free(const char *path, spf_grey canvas)
{
    char *folder = g_path_get_dirname(path);
    assert_that(g_mkdir_with_parents(folder, 0755) == 0);
    g_free(folder);
    spf_image image = spf_grey_view(canvas);
    assert_ok(spf_image_save(path, &image));
    free(canvas.pixels);
}

void write_crop(const char *path, int person, int photo)
{
    spf_grey canvas = new_canvas(SPF_SYNTH_WIDTH, SPF_SYNTH_HEIGHT);
    spf_synth_crop(canvas, (uint64_t)person, (uint64_t)photo);
    save_and_free(path, canvas);
}

void write_scene(const char *path, int person, int photo)
{
    spf_grey canvas = new_canvas(320, 240);
    spf_synth_scene(canvas, (uint64_t)person, (uint64_t)photo);
    save_and_free(path, canvas);
}

void write_blank(const char *path)
{
    spf_grey canvas = new_canvas(160, 160);
    memset(canvas.pixels, 128, (size_t)canvas.stride * 160);
    save_and_free(path, canvas);
}

void write_group(const char *path, const int *people, const int *sizes, int count)
{
    enum { PLACE = 240 };
    spf_grey canvas = new_canvas(PLACE * count, PLACE);
    spf_synth_wall(canvas, 1);
    for (int i = 0; i < count; i++) {
        int margin = (PLACE - sizes[i]) / 2;
        spf_synth_draw(canvas, (spf_box){PLACE * i + margin, margin, sizes[i], sizes[i]},
                       (uint64_t)people[i], spf_synth_shot((uint64_t)people[i], 0));
    }
    save_and_free(path, canvas);
}

void write_people(const char *folder, int people, int first, int photos)
{
    for (int person = 1; person <= people; person++)
        for (int photo = first; photo < first + photos; photo++) {
            char path[256];
            snprintf(path, sizeof path, "%s/p%d/%d.pgm", folder, person, photo);
            write_crop(path, person, photo);
        }
}
