#include "faces.h"

#include "common/batch.h"
#include "common/command.h"
#include "workers.h"

/* A failure here is never the request's fault, whatever its status: the gallery's file or its model
 * may be "not found". */
spf_status faces_options(spf_find_options *out, spf_gallery *gallery, spf_face_choice choice)
{
    spf_gallery_state state;
    if (spf_gallery_poll(&state, gallery) != SPF_OK)
        return SPF_ERR_IO;
    *out = cli_find_options(state.detector, cli_given.cropped, choice);
    return SPF_OK;
}

spf_status faces_check_decoding(http_request *request, spf_status status)
{
    if (status == SPF_ERR_FORMAT || status == SPF_ERR_DAMAGED)
        return HTTP_REFUSE(request, 400, CODE_BAD_IMAGE, "%s", spf_last_error());
    if (status == SPF_ERR_FACE)
        return HTTP_REFUSE(request, 400, CODE_SEVERAL_FACES, "%s", spf_last_error());
    return status;
}

static spf_status decode(spf_faces *out, http_request *request, const char *field,
                         spf_face_choice choice)
{
    const http_part *file;
    spf_find_options find;
    CLI_TRY(http_file(&file, request, field));
    CLI_TRY(faces_options(&find, request->gallery, choice));
    find.upright = choice == SPF_FACE_DOMINANT;
    return faces_check_decoding(
        request, spf_faces_decode(out, file->content->str, file->content->len, &find));
}

spf_status faces_find(spf_faces *out, http_request *request, const char *field)
{
    return decode(out, request, field, SPF_FACE_ALL);
}

spf_status faces_find_one(spf_face **out, http_request *request, const char *field)
{
    g_auto(spf_faces) faces = {0};
    CLI_TRY(decode(&faces, request, field, SPF_FACE_DOMINANT));
    if (faces.count == 0)
        return CLI_FAIL(SPF_ERR_FACE, "no face was found in the photo");
    *out = spf_face_retain(faces.items[0]);
    return SPF_OK;
}

typedef struct portrait {
    http_request *request;
    spf_face *face;
} portrait;

static spf_status find_portrait(void *context)
{
    portrait *p = context;
    return faces_find_one(&p->face, p->request, "file");
}

spf_status faces_enroll_upload(spf_enrolment *entry, http_request *request)
{
    portrait found = {.request = request};
    const http_part *file;
    CLI_TRY(http_query_flag(&entry->allow_lookalike, request, "allow_lookalikes"));
    CLI_TRY(http_file(&file, request, "file"));
    CLI_TRY(workers_run(find_portrait, &found)); /* the rest mostly waits for the disk */
    g_autoptr(spf_face) face = found.face;
    entry->face = face;
    entry->source = file->file_name;
    spf_status status = spf_gallery_enroll_batch(request->gallery, entry, 1, false);
    entry->face = NULL;
    CLI_TRY(status);
    return entry->status == SPF_OK ? SPF_OK : CLI_FAIL(entry->status, "%s", entry->reason);
}

spf_status faces_reply_picture(http_request *request, const spf_face *face)
{
    spf_image image = spf_face_image(face);
    spf_bytes jpeg;
    CLI_TRY(spf_image_encode(&jpeg, &image, SPF_ENCODE_JPEG));
    spf_status status =
        http_reply_bytes(request, "image/jpeg", g_memdup2(jpeg.data, jpeg.size), jpeg.size);
    spf_bytes_clear(&jpeg);
    return status;
}

spf_status faces_identify(answer_list *out, spf_gallery *gallery, const spf_faces *faces,
                          size_t count, size_t top)
{
    *out = (answer_list){g_new0(spf_answer, count + 1), count};
    spf_search_options options = spf_search_defaults();
    options.top = top;
    options.false_match = cli_given.false_match;
    CLI_TRY(count ? spf_gallery_identify(out->items, gallery, faces->items, count, &options)
                  : SPF_OK);
    spf_answers_exclude_twins(out->items, count);
    return SPF_OK;
}

void answer_list_clear(answer_list *answers)
{
    spf_answers_clear(answers->items, answers->count);
    g_free(answers->items);
}
