/* People by their lasting number, with id, consent and photos. */
#include "api/routes.h"
#include "common/attendance.h"
#include "common/person.h"
#include "faces.h"

static json_t *person_row(const spf_person *person, const spf_site *site)
{
    return CLI_ROW(
        {"person", json_integer(person->person)}, {"name", cli_json_text(person->name)},
        {"id", cli_json_id(person->id)},
        {"consent", person->consent ? cli_json_time(site, person->consent) : json_null()},
        {"photos", json_array()});
}

/* Both lists are in the order of people's numbers. Somebody may be in only one, if they were added
 * or removed between the two reads. */
static json_t *person_rows(const spf_person *people, size_t count, const spf_photo_info *photos,
                           size_t photo_count, const spf_site *site)
{
    json_t *rows = json_array();
    for (size_t i = 0, next = 0; i < count; i++) {
        json_t *row = person_row(&people[i], site);
        for (; next < photo_count && photos[next].person <= people[i].person; next++)
            if (photos[next].person == people[i].person)
                json_array_append_new(json_object_get(row, "photos"),
                                      json_integer(photos[next].photo));
        json_array_append_new(rows, row);
    }
    return rows;
}

spf_status list_people(http_request *request)
{
    g_autoptr(spf_person) people = NULL;
    g_autoptr(spf_photo_info) photos = NULL;
    size_t count, photo_count;
    spf_site site;
    CLI_TRY(spf_gallery_site(&site, request->gallery));
    CLI_TRY(spf_gallery_people(&people, &count, request->gallery, 0, 0));
    CLI_TRY(spf_gallery_list(&photos, &photo_count, request->gallery, NULL));
    return http_reply(request, 200,
                      CLI_ROW({"people", person_rows(people, count, photos, photo_count, &site)}));
}

static spf_status reply_person(http_request *request, unsigned status, int64_t number)
{
    g_autoptr(spf_photo_info) photos = NULL;
    size_t photo_count;
    spf_person person;
    spf_site site;
    CLI_TRY(spf_gallery_site(&site, request->gallery));
    CLI_TRY(spf_gallery_person(&person, request->gallery, number));
    CLI_TRY(spf_gallery_photos(&photos, &photo_count, request->gallery, number));
    g_autoptr(json_t) rows = person_rows(&person, 1, photos, photo_count, &site);
    return http_reply(request, status, json_incref(json_array_get(rows, 0)));
}

static spf_status find_person(spf_person *out, http_request *request)
{
    int64_t number;
    CLI_TRY(http_argument_number(&number, request));
    return spf_gallery_person(out, request->gallery, number);
}

spf_status get_person(http_request *request)
{
    int64_t number;
    CLI_TRY(http_argument_number(&number, request));
    return reply_person(request, 200, number);
}

/* What a body says of a person. */
typedef struct details {
    const char *name, *id; /* NULL if not given; a null id is "" */
    int consent;           /* -1 if not given */
} details;

static spf_status read_details(details *out, http_request *request)
{
    json_t *id = NULL;
    char spelling[SPF_NAME_SIZE];
    *out = (details){.consent = -1};
    CLI_TRY(http_unpack(request, "{s?s, s?o, s?b !}", "name", &out->name, "id", &id, "consent",
                        &out->consent));
    out->id = json_is_null(id) ? "" : json_string_value(id);
    if (id && !out->id)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "an id is text, so that it keeps any leading zeros");
    return out->name ? spf_name_normalise(spelling, out->name) : SPF_OK;
}

/* Consent that is already on record keeps its date. */
static spf_status set_consent(spf_gallery *gallery, const spf_person *person, int consent)
{
    if (consent < 0 || consent == (person->consent != 0))
        return SPF_OK;
    return spf_gallery_set_consent(gallery, person->person, consent ? g_get_real_time() / 1000 : 0,
                                   NULL);
}

spf_status add_person(http_request *request)
{
    details given;
    spf_person person = {0};
    CLI_TRY(read_details(&given, request));
    if (!given.name)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "a person needs a name");
    CLI_TRY(spf_gallery_add_person(&person.person, request->gallery, given.name, given.id));
    CLI_TRY(set_consent(request->gallery, &person, given.consent));
    return reply_person(request, 201, person.person);
}

/* A namesake needs an id. So an id is set before the name, and taken away after it. */
spf_status change_person(http_request *request)
{
    details given;
    spf_person person;
    CLI_TRY(read_details(&given, request));
    CLI_TRY(find_person(&person, request));
    bool new_id = given.id && !g_str_equal(given.id, person.id);
    if (new_id && given.id[0])
        CLI_TRY(spf_gallery_set_id(request->gallery, person.person, given.id));
    if (given.name && !g_str_equal(given.name, person.name))
        CLI_TRY(spf_gallery_set_name(request->gallery, person.person, given.name));
    if (new_id && !given.id[0])
        CLI_TRY(spf_gallery_set_id(request->gallery, person.person, NULL));
    CLI_TRY(set_consent(request->gallery, &person, given.consent));
    return reply_person(request, 200, person.person);
}

spf_status remove_person(http_request *request)
{
    int64_t number;
    CLI_TRY(http_argument_number(&number, request));
    CLI_TRY(spf_gallery_remove_person(request->gallery, number));
    return http_reply(request, 200, json_object());
}

spf_status add_photo(http_request *request)
{
    spf_enrolment entry = {0};
    CLI_TRY(http_argument_number(&entry.to_person, request));
    CLI_TRY(faces_enroll_upload(&entry, request));
    return http_reply(request, 201,
                      CLI_ROW({"photo", json_integer(entry.photo)},
                              {"warning", cli_json_text(entry.reason[0] ? entry.reason : NULL)}));
}

spf_status get_photo(http_request *request)
{
    int64_t number;
    g_autoptr(spf_face) face = NULL;
    CLI_TRY(http_argument_number(&number, request));
    CLI_TRY(spf_gallery_face(&face, request->gallery, number));
    return faces_reply_picture(request, face);
}

spf_status remove_photo(http_request *request)
{
    int64_t number;
    CLI_TRY(http_argument_number(&number, request));
    CLI_TRY(spf_gallery_remove_photo_only(request->gallery, number));
    return http_reply(request, 200, json_object());
}
