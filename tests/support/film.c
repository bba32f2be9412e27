#include "support/film.h"

#include "support/people.h"
#include "synth/synth.h"

static spf_face *frontal_face(uint64_t synthetic_person)
{
    uint8_t pixels[FILM_HEIGHT * FILM_HEIGHT];
    spf_grey canvas = {pixels, FILM_HEIGHT, FILM_HEIGHT, FILM_HEIGHT};
    spf_detection where = {.box = {40, 40, 80, 80}};
    spf_synth_wall(canvas, 1);
    spf_synth_draw(canvas, where.box, synthetic_person, spf_synth_shot(synthetic_person, 0));
    spf_image image = spf_grey_view(canvas);
    spf_face *face;
    assert_ok(spf_face_cut(&face, &image, NULL, &where, NULL));
    return face;
}

/* Synthetic people are more alike than real ones, so each role goes to whoever is least like those
 * who have one. */
static void choose_roles(uint64_t *roles)
{
    enum { APPLICANTS = 48 };
    spf_gallery *gallery = test_open(NULL, SPF_OPEN_CREATE, NULL);
    spf_face *faces[APPLICANTS];
    for (uint64_t i = 0; i < APPLICANTS; i++)
        faces[i] = frontal_face(i);
    for (size_t role = 1; role < FILM_ROLES; role++) {
        assert_ok(spf_gallery_enroll(gallery, test_name(role), faces[roles[role - 1]]));
        double least = INFINITY;
        for (uint64_t i = 0; i < APPLICANTS; i++) {
            double score = test_nearest(gallery, faces[i]).score;
            roles[role] = score < least ? i : roles[role];
            least = fmin(least, score);
        }
    }
    for (size_t i = 0; i < APPLICANTS; i++)
        spf_face_free(faces[i]);
    spf_gallery_close(gallery);
}

static uint64_t player_of(size_t person)
{
    static uint64_t roles[FILM_ROLES];
    if (roles[1] == 0)
        choose_roles(roles);
    return person <= FILM_ROLES ? roles[person - 1] : 100 + person;
}

spf_image film_frame(const film_actor *actors)
{
    static uint8_t wall[FILM_HEIGHT * FILM_WIDTH], frames[4][sizeof wall];
    static size_t made;
    if (made == 0)
        spf_synth_wall((spf_grey){wall, FILM_WIDTH, FILM_HEIGHT, FILM_WIDTH}, 1);
    spf_grey canvas = {frames[made++ % 4], FILM_WIDTH, FILM_HEIGHT, FILM_WIDTH};
    memcpy(canvas.pixels, wall, sizeof wall);
    for (const film_actor *actor = actors; actor->person; actor++) {
        uint64_t player = player_of(actor->person);
        spf_shot shot = spf_synth_shot(player, (uint64_t)actor->photo);
        shot.yaw += actor->yaw;
        int size = actor->size ? actor->size : 72;
        spf_synth_draw(canvas, (spf_box){40 + actor->x, (FILM_HEIGHT - size) / 2, size, size},
                       player, shot);
    }
    return spf_grey_view(canvas);
}

void film_append(const char *path, spf_image frame, int copies)
{
    FILE *file = fopen(path, "ab");
    assert_that(file && fseek(file, 0, SEEK_END) == 0);
    if (ftell(file) == 0)
        fprintf(file, "YUV4MPEG2 W%d H%d F%d:1 Cmono\n", FILM_WIDTH, FILM_HEIGHT, FILM_RATE);
    for (int i = 0; i < copies; i++) {
        fputs("FRAME\n", file);
        fwrite(frame.pixels, FILM_WIDTH, FILM_HEIGHT, file);
    }
    assert_that(!ferror(file) && fclose(file) == 0);
}

void film_enroll(spf_gallery *gallery, size_t from, size_t to)
{
    for (size_t person = from; person <= to; person++) {
        spf_face *face = frontal_face(player_of(person));
        assert_ok(test_enroll_twin(gallery, test_name(person), face));
        spf_face_free(face);
    }
}

void film_make_gallery(const char *path)
{
    spf_gallery *gallery = test_open(path, SPF_OPEN_CREATE, NULL);
    film_enroll(gallery, 1, 3);
    spf_gallery_close(gallery);
}
