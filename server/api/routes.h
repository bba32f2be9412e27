/* The routes, and their handlers by file. openapi.yaml says what each takes and gives. */
#ifndef SERVER_ROUTES_H
#define SERVER_ROUTES_H

#include "http/daemon.h"

extern const http_route api_routes[];

/* subjects.c: CompreFace's subjects and their examples */
http_handler list_subjects, add_subject, rename_subject, delete_subject, delete_subjects;
http_handler list_examples, add_example, delete_example, delete_examples, delete_listed_examples;
http_handler get_example_picture;

spf_status example_find(spf_photo_info *out, spf_gallery *gallery, const char *uuid);

/* recognition.c */
http_handler recognize, detect, verify_example, verify_pair, identify;

/* people.c */
http_handler list_people, add_person, get_person, change_person, remove_person;
http_handler add_photo, get_photo, remove_photo;

/* roster.c */
http_handler import_roster;

/* frames.c */
http_handler take_frame;

/* Closes the doors of streams that have gone silent, or with `all` of every one. */
void frames_close_streams(bool all);

/* refusals.c */
http_handler list_refusals, get_refusal_picture, assign_refusal, dismiss_refusal;

/* attendance.c */
http_handler report_attendance, list_visits, add_correction, get_site, set_site;

/* keys.c */
http_handler list_keys, add_key, revoke_key, sign_in;

/* status.c */
http_handler get_health, get_status, get_metrics, stream_events;

/* pages.c */
http_handler get_page, get_openapi;

#endif
