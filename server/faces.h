/* From uploaded photos to faces, and from faces into the gallery. */
#ifndef SERVER_FACES_H
#define SERVER_FACES_H

#include "http/request.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(spf_faces, spf_faces_clear)

/* As the gallery and the command line want them. */
spf_status faces_options(spf_find_options *out, spf_gallery *gallery, spf_face_choice choice);

/* Makes a failure to decode an upload the client's fault. */
spf_status faces_check_decoding(http_request *request, spf_status status);

/* All faces in an uploaded file, the largest first. Call this and the next on a worker. */
spf_status faces_find(spf_faces *out, http_request *request, const char *field);

/* The one face in it, upright. No face, or several of about one size, is a failure. */
spf_status faces_find_one(spf_face **out, http_request *request, const char *field);

/* Enrols the face in the uploaded "file" as `entry` says, and heeds the parameter allow_lookalikes.
 * A refusal is a failure. */
spf_status faces_enroll_upload(spf_enrolment *entry, http_request *request);

spf_status faces_reply_picture(http_request *request, const spf_face *face);

/* The answers for some faces. */
typedef struct answer_list {
    spf_answer *items;
    size_t count;
} answer_list;

/* Identifies the first `count` faces of one photo, of which only one can be a given person's. */
spf_status faces_identify(answer_list *out, spf_gallery *gallery, const spf_faces *faces,
                          size_t count, size_t top);
void answer_list_clear(answer_list *answers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(answer_list, answer_list_clear)

#endif
