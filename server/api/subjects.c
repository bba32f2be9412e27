/* CompreFace's subjects and examples, which are our people and photos. */
#include "api/routes.h"
#include "common/person.h"
#include "faces.h"

/* An image_id is a UUID that ends in the photo's number. */
#define UUID_START "00000000-0000-4000-8000-"

static json_t *example_row(int64_t photo, const char *name, const char *id)
{
    return CLI_ROW({"image_id", json_sprintf(UUID_START "%012" G_GINT64_FORMAT, photo)},
                   {"subject", cli_json_text(name)}, {"id", cli_json_id(id)});
}

spf_status example_find(spf_photo_info *out, spf_gallery *gallery, const char *uuid)
{
    gint64 photo;
    if (!uuid || !g_str_has_prefix(uuid, UUID_START) ||
        !g_ascii_string_to_signed(uuid + strlen(UUID_START), 10, 1, G_MAXINT64, &photo, NULL))
        return CLI_FAIL(SPF_ERR_NOT_FOUND, "there is no example with that image_id");
    return spf_gallery_photo(out, gallery, photo);
}

/* The parameter `id` tells namesakes apart. */
static spf_status find_subject(spf_person *out, http_request *request)
{
    const char *id = NULL;
    CLI_TRY(http_query_text(&id, request, "id"));
    return spf_gallery_find(out, request->gallery, request->argument, id);
}

spf_status list_subjects(http_request *request)
{
    g_autoptr(spf_person) people = NULL;
    size_t count;
    CLI_TRY(spf_gallery_people(&people, &count, request->gallery, 0, 0));
    json_t *names = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(names, cli_json_text(people[i].name));
    return http_reply(request, 200, CLI_ROW({"subjects", names}));
}

spf_status add_subject(http_request *request)
{
    const char *name, *id = NULL;
    int64_t person;
    CLI_TRY(http_unpack(request, "{s:s, s?s}", "subject", &name, "id", &id));
    spf_status status = spf_gallery_add_person(&person, request->gallery, name, id);
    if (status == SPF_ERR_EXISTS)
        return HTTP_REFUSE(request, 400, CODE_EXISTS, "%s", spf_last_error());
    CLI_TRY(status);
    return http_reply(request, 201, CLI_ROW({"subject", cli_json_name(name)}));
}

/* As in CompreFace, a name that is taken merges the two. */
spf_status rename_subject(http_request *request)
{
    const char *name;
    spf_person person, other;
    CLI_TRY(http_unpack(request, "{s:s}", "subject", &name));
    CLI_TRY(find_subject(&person, request));
    spf_status status = spf_gallery_find(&other, request->gallery, name, NULL);
    if (status == SPF_ERR_NOT_FOUND)
        status = spf_gallery_set_name(request->gallery, person.person, name);
    else if (status == SPF_OK && other.person != person.person && person.id[0] && other.id[0])
        status = CLI_FAIL(SPF_ERR_EXISTS, "%s has another id, so the two are not merged", name);
    else if (status == SPF_OK && other.person != person.person)
        status = spf_gallery_merge(request->gallery, person.person, other.person);
    CLI_TRY(status);
    return http_reply(request, 200, CLI_ROW({"updated", json_true()}));
}

spf_status delete_subject(http_request *request)
{
    spf_person person;
    CLI_TRY(find_subject(&person, request));
    CLI_TRY(spf_gallery_remove_person(request->gallery, person.person));
    return http_reply(request, 200, CLI_ROW({"subject", cli_json_text(person.name)}));
}

spf_status delete_subjects(http_request *request)
{
    g_autoptr(spf_person) people = NULL;
    size_t count;
    CLI_TRY(spf_gallery_people(&people, &count, request->gallery, 0, 0));
    for (size_t i = 0; i < count; i++)
        CLI_TRY(spf_gallery_remove_person(request->gallery, people[i].person));
    return http_reply(request, 200, CLI_ROW({"deleted", cli_json_count(count)}));
}

/* The photos of the person that the parameters name, or without those of everybody. Somebody who is
 * not enrolled has none. */
static spf_status find_examples(spf_photo_info **out, size_t *count, http_request *request)
{
    const char *name = NULL, *id = NULL;
    CLI_TRY(http_query_text(&name, request, "subject"));
    CLI_TRY(http_query_text(&id, request, "id"));
    if (!name && !id)
        return spf_gallery_list(out, count, request->gallery, NULL);
    spf_person person;
    spf_status status = spf_gallery_find(&person, request->gallery, name, id);
    *count = 0;
    if (status != SPF_OK)
        return status == SPF_ERR_NOT_FOUND ? SPF_OK : status;
    return spf_gallery_photos(out, count, request->gallery, person.person);
}

spf_status list_examples(http_request *request)
{
    int64_t page = 0, size = 20;
    CLI_TRY(http_query_number(&page, request, "page"));
    CLI_TRY(http_query_number(&size, request, "size"));
    if (size < 1 || size > G_MAXINT32 || page > G_MAXINT32)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "page or size is out of range");
    g_autoptr(spf_photo_info) photos = NULL;
    size_t count;
    CLI_TRY(find_examples(&photos, &count, request));
    json_t *faces = json_array();
    for (int64_t i = page * size; photos && i < MIN((page + 1) * size, (int64_t)count); i++)
        json_array_append_new(faces, example_row(photos[i].photo, photos[i].name, photos[i].id));
    return http_reply(request, 200,
                      CLI_ROW({"faces", faces}, {"page_number", json_integer(page)},
                              {"page_size", json_integer(size)},
                              {"total_pages", json_integer(((int64_t)count + size - 1) / size)},
                              {"total_elements", cli_json_count(count)}));
}

spf_status add_example(http_request *request)
{
    const http_part *field = http_part_named(request, "subject"); /* where some clients put it */
    spf_enrolment entry = {.name = field ? field->content->str : NULL};
    CLI_TRY(http_query_text(&entry.name, request, "subject"));
    CLI_TRY(http_query_text(&entry.id, request, "id"));
    if (!entry.name)
        return HTTP_REFUSE(request, 400, CODE_MISSING_PARAMETER,
                           "the parameter subject is missing");
    spf_photo_info photo;
    CLI_TRY(faces_enroll_upload(&entry, request));
    CLI_TRY(spf_gallery_photo(&photo, request->gallery, entry.photo));
    return http_reply(request, 201, example_row(photo.photo, photo.name, photo.id));
}

static spf_status delete_one(json_t **row, spf_gallery *gallery, const char *uuid)
{
    spf_photo_info photo;
    CLI_TRY(example_find(&photo, gallery, uuid));
    CLI_TRY(spf_gallery_remove_photo_only(gallery, photo.photo));
    *row = example_row(photo.photo, photo.name, photo.id);
    return SPF_OK;
}

spf_status delete_example(http_request *request)
{
    json_t *row;
    CLI_TRY(delete_one(&row, request->gallery, request->argument));
    return http_reply(request, 200, row);
}

spf_status delete_listed_examples(http_request *request)
{
    json_t *uuids, *row;
    CLI_TRY(http_json(&uuids, request));
    if (!json_is_array(uuids))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "the body must be an array of image_id");
    g_autoptr(json_t) rows = json_array();
    for (size_t i = 0; i < json_array_size(uuids); i++) {
        const char *uuid = json_string_value(json_array_get(uuids, i));
        spf_status status = delete_one(&row, request->gallery, uuid);
        if (status == SPF_OK)
            json_array_append_new(rows, row);
        else if (status != SPF_ERR_NOT_FOUND)
            return status;
    }
    return http_reply(request, 200, g_steal_pointer(&rows));
}

spf_status delete_examples(http_request *request)
{
    g_autoptr(spf_photo_info) photos = NULL;
    size_t count;
    CLI_TRY(find_examples(&photos, &count, request));
    for (size_t i = 0; i < count; i++)
        CLI_TRY(spf_gallery_remove_photo_only(request->gallery, photos[i].photo));
    return http_reply(request, 200, CLI_ROW({"deleted", cli_json_count(count)}));
}

spf_status get_example_picture(http_request *request)
{
    g_autoptr(spf_face) face = NULL;
    spf_photo_info photo;
    CLI_TRY(example_find(&photo, request->gallery, request->argument));
    CLI_TRY(spf_gallery_face(&face, request->gallery, photo.photo));
    return faces_reply_picture(request, face);
}
