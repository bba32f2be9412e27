#include "api/routes.h"

enum { PHOTO = 20, TWO_PHOTOS = 40, FRAME = 4, ROSTER = 256 }; /* megabytes */

/* The first route that fits is taken. */
const http_route api_routes[] = {
    {"GET", "/api/v1/recognition/subjects", ACCESS_CLIENT, list_subjects, 0},
    {"POST", "/api/v1/recognition/subjects", ACCESS_CLIENT, add_subject, 0},
    {"DELETE", "/api/v1/recognition/subjects", ACCESS_CLIENT, delete_subjects, 0},
    {"PUT", "/api/v1/recognition/subjects/{subject}", ACCESS_CLIENT, rename_subject, 0},
    {"DELETE", "/api/v1/recognition/subjects/{subject}", ACCESS_CLIENT, delete_subject, 0},
    {"GET", "/api/v1/recognition/faces", ACCESS_CLIENT, list_examples, 0},
    {"POST", "/api/v1/recognition/faces", ACCESS_CLIENT, add_example, PHOTO},
    {"DELETE", "/api/v1/recognition/faces", ACCESS_CLIENT, delete_examples, 0},
    {"POST", "/api/v1/recognition/faces/delete", ACCESS_CLIENT, delete_listed_examples, 0},
    {"DELETE", "/api/v1/recognition/faces/{image_id}", ACCESS_CLIENT, delete_example, 0},
    {"GET", "/api/v1/recognition/faces/{image_id}/img", ACCESS_CLIENT, get_example_picture, 0},
    {"GET", "/api/v1/static/{key}/images/{image_id}", ACCESS_CLIENT, get_example_picture, 0},
    {"POST", "/api/v1/recognition/faces/{image_id}/verify", ACCESS_CLIENT, verify_example, PHOTO},
    {"POST", "/api/v1/recognition/recognize", ACCESS_CLIENT, recognize, PHOTO},
    {"POST", "/api/v1/detection/detect", ACCESS_CLIENT, detect, PHOTO},
    {"POST", "/api/v1/verification/verify", ACCESS_CLIENT, verify_pair, TWO_PHOTOS},

    {"POST", "/api/v1/identify", ACCESS_CLIENT, identify, PHOTO},
    {"POST", "/api/v1/frames", ACCESS_KIOSK, take_frame, FRAME},
    {"GET", "/api/v1/events", ACCESS_CLIENT, stream_events, 0},

    {"GET", "/api/v1/people", ACCESS_CLIENT, list_people, 0},
    {"POST", "/api/v1/people", ACCESS_CLIENT, add_person, 0},
    {"GET", "/api/v1/people/{person}", ACCESS_CLIENT, get_person, 0},
    {"PATCH", "/api/v1/people/{person}", ACCESS_CLIENT, change_person, 0},
    {"DELETE", "/api/v1/people/{person}", ACCESS_CLIENT, remove_person, 0},
    {"POST", "/api/v1/people/{person}/photos", ACCESS_CLIENT, add_photo, PHOTO},
    {"GET", "/api/v1/photos/{photo}", ACCESS_CLIENT, get_photo, 0},
    {"DELETE", "/api/v1/photos/{photo}", ACCESS_CLIENT, remove_photo, 0},
    {"POST", "/api/v1/roster", ACCESS_ADMIN, import_roster, ROSTER},

    {"GET", "/api/v1/refusals", ACCESS_ADMIN, list_refusals, 0},
    {"DELETE", "/api/v1/refusals/{refusal}", ACCESS_ADMIN, dismiss_refusal, 0},
    {"GET", "/api/v1/refusals/{refusal}/picture", ACCESS_ADMIN, get_refusal_picture, 0},
    {"POST", "/api/v1/refusals/{refusal}/person", ACCESS_ADMIN, assign_refusal, 0},

    {"GET", "/api/v1/attendance", ACCESS_CLIENT, report_attendance, 0},
    {"GET", "/api/v1/visits", ACCESS_CLIENT, list_visits, 0},
    {"POST", "/api/v1/corrections", ACCESS_ADMIN, add_correction, 0},
    {"GET", "/api/v1/site", ACCESS_CLIENT, get_site, 0},
    {"PUT", "/api/v1/site", ACCESS_ADMIN, set_site, 0},

    {"GET", "/api/v1/keys", ACCESS_ADMIN, list_keys, 0},
    {"POST", "/api/v1/keys", ACCESS_ADMIN, add_key, 0},
    {"DELETE", "/api/v1/keys/{number}", ACCESS_ADMIN, revoke_key, 0},
    {"POST", "/api/v1/sign-in", ACCESS_CODE, sign_in, 0},

    {"GET", "/api/v1/status", ACCESS_CLIENT, get_status, 0},
    {"GET", "/api/v1/openapi.yaml", ACCESS_CLIENT, get_openapi, 0},
    {"GET", "/metrics", ACCESS_CLIENT, get_metrics, 0},
    {"GET", "/health", ACCESS_ANYBODY, get_health, 0},
    {"GET", "/{page}", ACCESS_ANYBODY, get_page, 0},
    {0},
};
