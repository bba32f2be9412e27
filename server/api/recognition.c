/* Recognition, verification and detection in CompreFace's shapes, and `identify` in our own.
 *
 * CompreFace's clients take the first subject, and compare its similarity with a threshold of their
 * own, usually 0.6 to 0.99. So our decision is built into both: a face that is no match has no
 * subject and a similarity under 0.5, and a match has 1 minus its stranger rate. */
#include <math.h>

#include "api/routes.h"
#include "common/answer.h"
#include "faces.h"
#include "workers.h"

/* An uploaded photo's faces, and what the client wants to know of them. */
typedef struct upload {
    spf_faces faces;
    size_t count; /* of those that `limit` lets in */
    bool landmarks, status;
    gint64 started, found; /* on the monotonic clock */
} upload;

static void clear_upload(upload *u)
{
    spf_faces_clear(&u->faces);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(upload, clear_upload)

static spf_status read_plugins(upload *u, http_request *request)
{
    const char *list = "";
    CLI_TRY(http_query_text(&list, request, "face_plugins"));
    g_auto(GStrv) plugins = g_strsplit_set(list, ", ", 0);
    for (char **plugin = plugins; *plugin; plugin++)
        if (g_str_equal(*plugin, "landmarks"))
            u->landmarks = true;
        else if ((*plugin)[0])
            return CLI_FAIL(SPF_ERR_ARGUMENT,
                            "the plugin \"%s\" is refused: Spectroface infers nothing about a "
                            "person but a match, and has only \"landmarks\"",
                            *plugin);
    return SPF_OK;
}

static spf_status read_upload(upload *u, http_request *request, const char *field)
{
    int64_t limit = 0;
    CLI_TRY(http_query_number(&limit, request, "limit"));
    CLI_TRY(http_query_flag(&u->status, request, "status"));
    CLI_TRY(read_plugins(u, request));
    u->started = g_get_monotonic_time();
    CLI_TRY(faces_find(&u->faces, request, field));
    u->found = g_get_monotonic_time();
    u->count = limit && limit < (int64_t)u->faces.count ? (size_t)limit : u->faces.count;
    return u->count ? SPF_OK : CLI_FAIL(SPF_ERR_FACE, "no face was found in the photo");
}

static json_t *landmark_rows(const spf_detection *where)
{
    json_t *points = json_array();
    for (size_t i = 0; where->has_landmarks && i < SPF_LANDMARKS; i++)
        json_array_append_new(points, json_pack("[ii]", (int)lroundf(where->landmarks.x[i]),
                                                (int)lroundf(where->landmarks.y[i])));
    return points;
}

static json_t *face_row(const upload *u, const spf_face *face)
{
    spf_detection where = spf_face_detection(face);
    spf_box box = where.box;
    json_t *row = json_pack("{s:{s:o, s:i, s:i, s:i, s:i}}", "box", "probability",
                            cli_json_score(where.confidence), "x_min", MAX(box.x, 0), "y_min",
                            MAX(box.y, 0), "x_max", box.x + box.width, "y_max", box.y + box.height);
    if (u->landmarks)
        json_object_set_new(row, "landmarks", landmark_rows(&where));
    if (u->status)
        json_object_set_new(row, "execution_time",
                            json_pack("{s:f, s:f}", "detector",
                                      (double)(u->found - u->started) / 1e3, "calculator",
                                      (double)(g_get_monotonic_time() - u->found) / 1e3));
    return row;
}

/* Adds plugins_versions to an object, if the client asked for it. */
static json_t *with_versions(const upload *u, json_t *object)
{
    static const char version[] = "spectroface " SPF_VERSION;
    if (u->status)
        json_object_set_new(object, "plugins_versions",
                            json_pack("{s:s, s:s}", "detector", version, "calculator", version));
    return object;
}

static json_t *similarity(const spf_answer *answer)
{
    if (answer->verdict == SPF_MATCH)
        return cli_json_score(1 - answer->stranger_rate);
    double nearness = answer->false_match / answer->stranger_rate;
    return cli_json_score(isfinite(nearness) && nearness < 1 ? 0.49 * nearness : 0);
}

static json_t *subject_rows(const spf_answer *answer)
{
    if (answer->verdict != SPF_MATCH)
        return json_array();
    return json_pack("[o]", CLI_ROW({"subject", cli_json_text(answer->candidates->name)},
                                    {"similarity", similarity(answer)},
                                    {"id", cli_json_id(answer->candidates->id)}));
}

static spf_status do_recognize(void *context)
{
    http_request *request = context;
    g_auto(upload) u = {0};
    g_auto(answer_list) answers = {0};
    CLI_TRY(read_upload(&u, request, "file"));
    CLI_TRY(faces_identify(&answers, request->gallery, &u.faces, u.count, 1));
    json_t *result = json_array();
    for (size_t i = 0; i < u.count; i++) {
        json_t *row = face_row(&u, u.faces.items[i]);
        json_object_set_new(row, "subjects", subject_rows(&answers.items[i]));
        json_array_append_new(result, row);
    }
    return http_reply(request, 200, with_versions(&u, CLI_ROW({"result", result})));
}

static spf_status do_detect(void *context)
{
    http_request *request = context;
    g_auto(upload) u = {0};
    CLI_TRY(read_upload(&u, request, "file"));
    json_t *result = json_array();
    for (size_t i = 0; i < u.count; i++)
        json_array_append_new(result, face_row(&u, u.faces.items[i]));
    return http_reply(request, 200, with_versions(&u, CLI_ROW({"result", result})));
}

/* Clears the answer. */
static void add_comparison(json_t *rows, const upload *u, const spf_face *face, spf_answer *answer)
{
    json_t *row = face_row(u, face);
    json_object_set_new(row, "similarity", similarity(answer));
    json_object_set_new(row, "match", json_boolean(answer->verdict == SPF_MATCH));
    if (answer->verdict == SPF_MATCH && answer->candidates->name[0])
        json_object_set_new(row, "subject", cli_json_text(answer->candidates->name));
    json_array_append_new(rows, row);
    spf_answers_clear(answer, 1);
}

/* Against the example's person, since only the gallery knows the site's calibration. */
static spf_status do_verify_example(void *context)
{
    http_request *request = context;
    g_autoptr(json_t) result = json_array();
    g_auto(upload) u = {0};
    spf_photo_info photo;
    CLI_TRY(example_find(&photo, request->gallery, request->argument));
    CLI_TRY(read_upload(&u, request, "file"));
    for (size_t i = 0; i < u.count; i++) {
        spf_answer answer;
        CLI_TRY(spf_gallery_verify_person(&answer, request->gallery, photo.person, u.faces.items[i],
                                          NULL));
        add_comparison(result, &u, u.faces.items[i], &answer);
    }
    return http_reply(request, 200, with_versions(&u, CLI_ROW({"result", json_incref(result)})));
}

static spf_status do_verify_pair(void *context)
{
    http_request *request = context;
    g_autoptr(spf_face) source = NULL;
    g_autoptr(json_t) matches = json_array();
    g_auto(upload) u = {0};
    CLI_TRY(read_upload(&u, request, "target_image"));
    CLI_TRY(faces_find_one(&source, request, "source_image"));
    spf_gallery_state state;
    CLI_TRY(spf_gallery_poll(&state, request->gallery));
    for (size_t i = 0; i < u.count; i++) {
        spf_answer answer;
        CLI_TRY(spf_compare(&answer, state.method, source, u.faces.items[i], NULL));
        add_comparison(matches, &u, u.faces.items[i], &answer);
    }
    json_t *result = CLI_ROW({"source_image_face", face_row(&u, source)},
                             {"face_matches", json_incref(matches)});
    return http_reply(request, 200, json_pack("{s:[o]}", "result", with_versions(&u, result)));
}

static spf_status do_identify(void *context)
{
    http_request *request = context;
    g_auto(spf_faces) faces = {0};
    g_auto(answer_list) answers = {0};
    const http_part *file;
    CLI_TRY(http_file(&file, request, "file"));
    CLI_TRY(faces_find(&faces, request, "file"));
    CLI_TRY(
        faces_identify(&answers, request->gallery, &faces, faces.count, spf_search_defaults().top));
    json_t *rows = json_array();
    for (size_t i = 0; i < faces.count; i++)
        json_array_append_new(rows,
                              cli_answer_row(file->file_name, faces.items[i], &answers.items[i]));
    return http_reply(request, 200, CLI_ROW({"faces", rows}));
}

spf_status recognize(http_request *request)
{
    return workers_run(do_recognize, request);
}

spf_status detect(http_request *request)
{
    return workers_run(do_detect, request);
}

spf_status verify_example(http_request *request)
{
    return workers_run(do_verify_example, request);
}

spf_status verify_pair(http_request *request)
{
    return workers_run(do_verify_pair, request);
}

spf_status identify(http_request *request)
{
    return workers_run(do_identify, request);
}
