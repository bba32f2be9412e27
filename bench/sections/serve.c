/* `serve` under load, beside the library alone on as many threads as there are cores. The clients
 * run in this process and share those cores, so they are kept as light as can be: each sends
 * prepared bytes over one connection. */
#include <arpa/inet.h>
#include <glib.h>
#include <signal.h>
#include <spectroface/attendance.h>
#include <spectroface/models.h>
#include <stdatomic.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sections.h"

enum { CLIENTS = 32, ROUNDS = 6, MEMORY_REQUESTS = 100000, KILLS = 10, ANSWER_SIZE = 4096 };

typedef struct server {
    GPid process;
    int port;
    char *key;
} server;

/* Work that several threads share, by taking numbers up to `total`. */
typedef struct load {
    const server *server;
    spf_gallery *gallery;
    GBytes **items; /* BENCH_PROBES requests, or photos for the library */
    size_t total;
    atomic_size_t next, faceless;
    double *latencies; /* [total], or NULL */
    size_t enrolled;
    GAsyncQueue *greeted; /* of doors */
} load;

static void end_with_parent(void *unused)
{
    (void)unused;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static server start_server(const char *gallery)
{
    server s;
    char *output, line[256];
    int pipe;
    BENCH_SYSTEM(g_spawn_command_line_sync(
        bench_text("%s keys %s add --role client --format csv --quiet", SPF_PROGRAM, gallery),
        &output, NULL, NULL, NULL));
    s.key = g_strstrip(g_strdup(strrchr(output, ',') + 1));
    g_free(output);
    const char *command[] = {SPF_PROGRAM, "serve", gallery, "--listen", "127.0.0.1:0", NULL};
    BENCH_SYSTEM(g_spawn_async_with_pipes(NULL, (char **)command, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                          end_with_parent, NULL, &s.process, NULL, &pipe, NULL,
                                          NULL));
    FILE *out = fdopen(pipe, "r");
    do
        BENCH_SYSTEM(fgets(line, sizeof line, out));
    while (sscanf(line, " http://127.0.0.1:%5d", &s.port) != 1);
    fclose(out);
    return s;
}

static void stop_server(server *s, int signal)
{
    BENCH_SYSTEM(kill(s->process, signal) == 0 && waitpid(s->process, NULL, 0) > 0);
    g_free(s->key);
}

static double resident_bytes(const server *s)
{
    g_autofree char *pages = NULL;
    BENCH_SYSTEM(g_file_get_contents(bench_text("/proc/%d/statm", s->process), &pages, NULL, NULL));
    return strtod(strchr(pages, ' '), NULL) * (double)sysconf(_SC_PAGESIZE);
}

static GBytes *read_photo(const char *path)
{
    char *bytes;
    gsize size;
    BENCH_SYSTEM(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

/* A multipart form, as CompreFace's clients send. */
static GBytes *make_request(const server *s, const char *path, GBytes *photo)
{
    static const char start[] = "--boundary\r\nContent-Disposition: form-data; name=\"file\"; "
                                "filename=\"a.jpg\"\r\n\r\n";
    static const char end[] = "\r\n--boundary--\r\n";
    size_t size = g_bytes_get_size(photo);
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "POST /api/v1/%s HTTP/1.1\r\nHost: localhost\r\nx-api-key: %s\r\n"
                    "Content-Type: multipart/form-data; boundary=boundary\r\n"
                    "Content-Length: %zu\r\n\r\n%s",
                    path, s->key, strlen(start) + size + strlen(end), start);
    g_string_append_len(text, g_bytes_get_data(photo, NULL), (gssize)size);
    return g_string_free_to_bytes(g_string_append(text, end));
}

static FILE *connect_to(const server *s)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)s->port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    BENCH_SYSTEM(connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0);
    return fdopen(descriptor, "r");
}

/* Gives the HTTP status, or 0 if the connection broke. */
static int exchange(char answer[ANSWER_SIZE], FILE *connection, GBytes *request)
{
    gsize size, length = 0;
    const void *bytes = g_bytes_get_data(request, &size);
    int status = 0;
    answer[0] = '\0';
    if (send(fileno(connection), bytes, size, MSG_NOSIGNAL) != (ssize_t)size)
        return 0;
    while (answer[0] != '\r') {
        if (!fgets(answer, ANSWER_SIZE, connection))
            return 0;
        sscanf(answer, "HTTP/1.1 %3d", &status);
        sscanf(answer, "Content-Length: %9zu", &length);
    }
    if (length >= ANSWER_SIZE || fread(answer, 1, length, connection) != length)
        return 0;
    answer[length] = '\0';
    return status;
}

/* 400 says that the photo has no usable face; anything worse is a failure. */
static int ask(FILE *connection, GBytes *request)
{
    char answer[ANSWER_SIZE];
    int status = exchange(answer, connection, request);
    if (status == 0 || status > 400)
        bench_fail("serve", status ? answer : "no answer");
    return status;
}

static void *run_client(void *context)
{
    load *l = context;
    FILE *connection = connect_to(l->server);
    for (size_t i; (i = l->next++) < l->total;) {
        gint64 start = g_get_monotonic_time();
        l->faceless += ask(connection, l->items[i % BENCH_PROBES]) != 200;
        if (l->latencies)
            l->latencies[i] = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    }
    fclose(connection);
    return NULL;
}

/* Enrols one new person after another for as long as the load lasts. */
static void *run_enroller(void *context)
{
    static size_t person;
    load *l = context;
    FILE *connection = connect_to(l->server);
    while (l->next < l->total) {
        const spf_input *input = &bench_photos()->probes[BENCH_STRANGERS][person % BENCH_PROBES];
        g_autofree char *path =
            g_strdup_printf("recognition/faces?allow_lookalikes=true&subject=%zu", person++);
        g_autoptr(GBytes) photo = read_photo(input->path);
        g_autoptr(GBytes) request = make_request(l->server, path, photo);
        l->enrolled += ask(connection, request) == 201;
    }
    fclose(connection);
    return NULL;
}

static void *run_library(void *context)
{
    load *l = context;
    spf_gallery_state state;
    BENCH_OK(spf_gallery_poll(&state, l->gallery));
    spf_find_options find = spf_find_defaults();
    find.detector = state.detector;
    for (size_t i; (i = l->next++) < l->total;) {
        GBytes *photo = l->items[i % BENCH_PROBES];
        spf_faces faces;
        spf_answer answers[SPF_MAX_FACES];
        BENCH_OK(spf_faces_decode(&faces, g_bytes_get_data(photo, NULL), g_bytes_get_size(photo),
                                  &find));
        BENCH_OK(spf_gallery_identify(answers, l->gallery, faces.items, faces.count, NULL));
        spf_answers_clear(answers, faces.count);
        spf_faces_clear(&faces);
    }
    return NULL;
}

/* Gives the wall clock's seconds. */
static double run_load(load *l, GThreadFunc work, size_t threads, bool enrolling)
{
    g_autoptr(GPtrArray) running = g_ptr_array_new();
    gint64 start = g_get_monotonic_time();
    l->next = l->faceless = 0;
    for (size_t i = 0; i < threads + enrolling; i++)
        g_ptr_array_add(running, g_thread_new(NULL, i < threads ? work : run_enroller, l));
    for (size_t i = 0; i < running->len; i++)
        g_thread_join(running->pdata[i]);
    if (l->faceless > l->total / 4)
        bench_fail("serve", "too many photos had no face for this to measure recognition");
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static int compare_doubles(const void *a, const void *b)
{
    return SPF_ORDER(*(const double *)a, *(const double *)b);
}

static double percentile_99(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count * 99 / 100];
}

static const char *new_gallery(const char *path, const char *method)
{
    const bench_set *set = bench_photos();
    for (size_t i = 0; i < set->people; i++)
        bench_command((char *)bench_text("enroll %s %s --name p%zu --face largest --method %s",
                                         path, set->enroll[i].path, i, method),
                      0);
    return path;
}

/* The two take turns, after a round that warms them up. Gives the seconds that each took. */
static void race(double seconds[2], load *library, load *clients, size_t round_size)
{
    double *latencies = clients->latencies;
    for (size_t round = 0; round <= ROUNDS; round++) {
        library->total = clients->total = round ? round_size : CLIENTS;
        clients->latencies = round ? latencies + (round - 1) * round_size : NULL;
        seconds[0] += run_load(library, run_library, g_get_num_processors(), false);
        seconds[1] += run_load(clients, run_client, CLIENTS, false);
        if (round == 0)
            seconds[0] = seconds[1] = 0;
    }
    clients->latencies = latencies;
    clients->total = ROUNDS * round_size;
}

static void measure_speed(const char *method, size_t round_size)
{
    const char *path = new_gallery(bench_text("serve-%s.db", method), method);
    server s = start_server(path);
    GBytes *photos[BENCH_PROBES], *requests[BENCH_PROBES];
    for (size_t i = 0; i < BENCH_PROBES; i++) {
        photos[i] = read_photo(bench_photos()->probes[i % BENCH_KINDS][i].path);
        requests[i] = make_request(&s, "recognition/recognize", photos[i]);
    }
    g_autofree double *latencies = g_new(double, ROUNDS *round_size);
    load library = {.gallery = bench_open(path, NULL, SPF_ISA_BEST), .items = photos};
    load clients = {.server = &s, .items = requests, .latencies = latencies};
    double seconds[2] = {0};
    race(seconds, &library, &clients, round_size);
    double usual = percentile_99(latencies, clients.total);
    run_load(&clients, run_client, CLIENTS, true);
    double busy = percentile_99(latencies, clients.total);
    bench_row("%s | %.0f | %.0f | %.0f%% | %.0f ms | %.0f ms (%.1fx; %zu enrolled)", method,
              (double)clients.total / seconds[0], (double)clients.total / seconds[1],
              100 * seconds[0] / seconds[1], 1000 * usual, 1000 * busy, busy / usual,
              clients.enrolled);
    for (size_t i = 0; i < BENCH_PROBES; i++) {
        g_bytes_unref(photos[i]);
        g_bytes_unref(requests[i]);
    }
    spf_gallery_close(library.gallery);
    stop_server(&s, SIGTERM);
}

/* Small cropped faces, so that so many requests take under a minute. */
static void measure_memory(void)
{
    spf_gallery *gallery = bench_open("serve-crops.db", "elastic", SPF_ISA_BEST);
    bench_enroll(gallery, bench_person, 0, bench_crops()->people);
    spf_gallery_close(gallery);
    server s = start_server("serve-crops.db");
    GBytes *requests[BENCH_PROBES];
    for (size_t i = 0; i < BENCH_PROBES; i++) {
        g_autoptr(GBytes) photo = read_photo(bench_crops()->probes[i % BENCH_KINDS][i].path);
        requests[i] = make_request(&s, "recognition/recognize", photo);
    }
    bench_table("The server's memory", "Requests | Resident");
    load clients = {.server = &s, .items = requests, .total = MEMORY_REQUESTS / 5};
    for (size_t done = clients.total; done <= MEMORY_REQUESTS; done += clients.total) {
        run_load(&clients, run_client, CLIENTS, false);
        bench_row("%zu | %s", done, bench_show_bytes(resident_bytes(&s)));
    }
    for (size_t i = 0; i < BENCH_PROBES; i++)
        g_bytes_unref(requests[i]);
    stop_server(&s, SIGTERM);
}

/* Shows one member after another, each at a door of its own, until the server is gone. */
static void *run_kiosk(void *context)
{
    load *l = context;
    FILE *connection = connect_to(l->server);
    char answer[ANSWER_SIZE];
    for (int status = 1; status;) {
        size_t door = l->next++;
        g_autofree char *path = g_strdup_printf("frames?last=true&door=%zu", door);
        g_autoptr(GBytes) request = make_request(l->server, path, l->items[door % BENCH_PROBES]);
        status = exchange(answer, connection, request);
        if (status == 200 && strstr(answer, "\"state\":\"named\""))
            g_async_queue_push(l->greeted, g_strdup_printf("%zu", door));
    }
    fclose(connection);
    return NULL;
}

/* Adds the doors that greeted somebody before the server was killed. */
static void kill_while_greeting(GHashTable *doors, load *kiosks, const char *gallery)
{
    server s = start_server(gallery);
    GThread *threads[CLIENTS];
    kiosks->server = &s;
    for (size_t i = 0; i < CLIENTS; i++)
        threads[i] = g_thread_new(NULL, run_kiosk, kiosks);
    for (size_t i = 0; i < kiosks->total; i++) {
        char *door = g_async_queue_timeout_pop(kiosks->greeted, G_TIME_SPAN_MINUTE);
        if (!door)
            bench_fail("serve", "nobody is greeted");
        g_hash_table_add(doors, door);
    }
    BENCH_SYSTEM(kill(s.process, SIGKILL) == 0);
    for (size_t i = 0; i < CLIENTS; i++)
        g_thread_join(threads[i]);
    for (char *door; (door = g_async_queue_try_pop(kiosks->greeted));)
        g_hash_table_add(doors, door);
    kiosks->server = NULL;
    stop_server(&s, SIGKILL);
}

static void tick_off(void *doors, const spf_visit *visit)
{
    g_hash_table_remove(doors, visit->door);
}

static void measure_kills(void)
{
    const char *path = new_gallery("kills.db", "elastic");
    GBytes *photos[BENCH_PROBES];
    for (size_t i = 0; i < BENCH_PROBES; i++)
        photos[i] = read_photo(bench_photos()->probes[BENCH_MEMBERS][i].path);
    g_autoptr(GAsyncQueue) greeted = g_async_queue_new();
    g_autoptr(GHashTable) doors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    load kiosks = {.items = photos, .total = 100, .greeted = greeted};
    for (size_t i = 0; i < KILLS; i++)
        kill_while_greeting(doors, &kiosks, path);
    size_t count = g_hash_table_size(doors);
    spf_gallery *gallery = bench_open(path, NULL, SPF_ISA_BEST);
    BENCH_OK(spf_gallery_visits(gallery, 0, 0, SPF_LAST_INSTANT, tick_off, doors));
    bench_table("kill -9 while 32 kiosks send frames", "Kills | Visits greeted | Lost");
    bench_row("%d | %zu | %u", KILLS, count, g_hash_table_size(doors));
    spf_gallery_close(gallery);
    for (size_t i = 0; i < BENCH_PROBES; i++)
        g_bytes_unref(photos[i]);
}

void bench_serve(void)
{
    bench_pin(false);
    bench_table("Serving 32 clients", "Method | Library, photos a second | Server | Share | "
                                      "99th percentile | While enrolling");
    measure_speed("elastic", 640);
    if (spf_network_ready())
        measure_speed("network", 256);
    measure_kills();
    measure_memory();
}
