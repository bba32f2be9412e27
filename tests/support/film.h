/* Synthetic video: people before a wall. Person n is test_name(n), as in people.h. */
#ifndef SPF_TESTS_FILM_H
#define SPF_TESTS_FILM_H

#include "support/test.h"

enum { FILM_WIDTH = 320, FILM_HEIGHT = 160, FILM_RATE = 25 };

/* People up to this one are chosen to be unlike each other. */
enum { FILM_ROLES = 5 };

typedef struct film_actor {
    size_t person; /* from 1 */
    int x;         /* of the face's left edge, from a place near the frame's */
    int photo;     /* sets light and pose; 0 is frontal */
    float yaw;     /* degrees, added to that pose */
    int size;      /* 0 for 72 pixels */
} film_actor;

/* A frame with the actors given, as in FRAME({1, .x = 0}, {2, .x = 150}), or FRAME({0}) for nobody.
 * It is on loan until three more have been made. */
#define FRAME(...) film_frame((const film_actor[]){__VA_ARGS__, {0}})
spf_image film_frame(const film_actor *actors);

/* Adds copies of a frame to a grey YUV4MPEG2 file, which it creates if need be. */
void film_append(const char *path, spf_image frame, int copies);

/* Enrols a frontal face of people `from` to `to`, both included. */
void film_enroll(spf_gallery *gallery, size_t from, size_t to);

/* Makes a gallery of people 1 to 3. */
void film_make_gallery(const char *path);

#endif
