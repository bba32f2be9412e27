/* Listing recent refusals, and saying whose one was. */
#include "door/refusals.h"
#include "api/routes.h"
#include "common/attendance.h"
#include "faces.h"

/* Names are read now, so that somebody who was removed meanwhile is left out. */
static json_t *candidate_rows(const refusal *r, spf_gallery *gallery)
{
    json_t *rows = json_array();
    spf_photo_info photo;
    for (size_t i = 0; i < REFUSAL_CANDIDATES && r->likest_photos[i]; i++)
        if (spf_gallery_photo(&photo, gallery, r->likest_photos[i]) == SPF_OK)
            json_array_append_new(rows, CLI_ROW({"person", json_integer(photo.person)},
                                                {"name", cli_json_text(photo.name)},
                                                {"id", cli_json_id(photo.id)},
                                                {"photo", json_integer(photo.photo)}));
    return rows;
}

spf_status list_refusals(http_request *request)
{
    spf_site site;
    CLI_TRY(spf_gallery_site(&site, request->gallery));
    int64_t numbers[MAX_REFUSALS];
    json_t *rows = json_array();
    for (size_t i = 0, count = refusals_list(numbers); i < count; i++) {
        g_auto(refusal) r = {0};
        if (refusals_get(&r, numbers[i]) == SPF_OK)
            json_array_append_new(
                rows, CLI_ROW({"refusal", json_integer(r.number)},
                              {"time", cli_json_time(&site, r.visit.first)},
                              {"door", json_string(r.visit.door)},
                              {"reason", json_string(r.reason)}, {"picture", json_boolean(r.face)},
                              {"candidates", candidate_rows(&r, request->gallery)}));
    }
    return http_reply(request, 200,
                      CLI_ROW({"refusals", rows}, {"keep_seconds", json_integer(REFUSAL_SECONDS)}));
}

static spf_status find_with_face(refusal *out, http_request *request)
{
    int64_t number;
    CLI_TRY(http_argument_number(&number, request));
    CLI_TRY(refusals_get(out, number));
    return out->face ? SPF_OK : CLI_FAIL(SPF_ERR_NOT_FOUND, "no picture of that refusal is kept");
}

spf_status get_refusal_picture(http_request *request)
{
    g_auto(refusal) r = {0};
    CLI_TRY(find_with_face(&r, request));
    return faces_reply_picture(request, r.face);
}

/* The person was at the door even if the picture is too poor to enrol. */
spf_status assign_refusal(http_request *request)
{
    json_int_t person;
    g_auto(refusal) r = {0};
    CLI_TRY(http_unpack(request, "{s:I !}", "person", &person));
    CLI_TRY(find_with_face(&r, request));
    r.visit.person = person;
    g_strlcpy(r.visit.note, "Named by an administrator", sizeof r.visit.note);
    CLI_TRY(spf_gallery_record_visit(request->gallery, &r.visit));
    spf_enrolment entry = {.face = r.face, .source = r.visit.door, .to_person = person};
    CLI_TRY(spf_gallery_enroll_batch(request->gallery, &entry, 1, false));
    refusals_remove(r.number);
    bool added = entry.status == SPF_OK;
    return http_reply(
        request, 200,
        CLI_ROW({"photo", added ? json_integer(entry.photo) : json_null()},
                {"error", cli_json_text(added ? NULL : entry.reason)},
                {"warning", cli_json_text(added && entry.reason[0] ? entry.reason : NULL)}));
}

spf_status dismiss_refusal(http_request *request)
{
    int64_t number;
    CLI_TRY(http_argument_number(&number, request));
    refusals_remove(number);
    return http_reply(request, 200, json_object());
}
