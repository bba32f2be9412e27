/* Enrols a folder or list of people, then says who is in a photo.
 *
 *     cc files.c -o files $(pkg-config --cflags --libs spectroface-io)
 *     ./files people.db photos/ new.jpg
 */
#include <spectroface.h>
#include <spectroface/io.h>
#include <stdio.h>
#include <stdlib.h>

static spf_status enroll_photo(spf_gallery *gallery, const spf_input *photo,
                               spf_find_options options)
{
    options.choice = SPF_FACE_DOMINANT;
    options.upright = true;
    spf_faces faces;
    spf_status status = spf_faces_load(&faces, photo->path, photo->mask, &options);
    if (status == SPF_OK && faces.count == 0)
        fprintf(stderr, "%s: no face\n", photo->path);
    else if (status == SPF_OK)
        status = spf_gallery_enroll(gallery, photo->name, faces.items[0]);
    spf_faces_clear(&faces);
    return status;
}

static spf_status enroll(spf_gallery *gallery, const char *people, spf_find_options find)
{
    spf_inputs inputs = {0};
    spf_status status = spf_inputs_add(&inputs, people);
    for (size_t i = 0; i < inputs.count; i++)
        if (enroll_photo(gallery, &inputs.items[i], find) != SPF_OK)
            fprintf(stderr, "%s was not enrolled: %s\n", inputs.items[i].name, spf_last_error());
    spf_inputs_clear(&inputs);
    return status;
}

static spf_status print_names(spf_gallery *gallery, spf_faces faces)
{
    spf_answer *answers = calloc(faces.count, sizeof *answers);
    if (!answers) {
        spf_error_set("out of memory");
        return SPF_ERR_MEMORY;
    }
    spf_status status = spf_gallery_identify(answers, gallery, faces.items, faces.count, NULL);
    if (status == SPF_OK) {
        spf_answers_exclude_twins(answers, faces.count);
        for (size_t i = 0; i < faces.count; i++) {
            spf_box box = spf_face_box(faces.items[i]);
            bool known = answers[i].verdict == SPF_MATCH;
            printf("%s at %d,%d\n", known ? answers[i].candidates[0].name : "unknown", box.x,
                   box.y);
        }
        spf_answers_clear(answers, faces.count);
    }
    free(answers);
    return status;
}

static spf_status identify(spf_gallery *gallery, const char *path, spf_find_options find)
{
    spf_faces faces;
    spf_status status = spf_faces_load(&faces, path, NULL, &find);
    if (status == SPF_OK && faces.count == 0)
        puts("no face");
    else if (status == SPF_OK)
        status = print_names(gallery, faces);
    spf_faces_clear(&faces);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "usage: %s GALLERY PEOPLE PHOTO\n", argv[0]);
        return 2;
    }
    spf_gallery_options options = spf_gallery_defaults();
    options.mode = SPF_OPEN_CREATE;
    spf_gallery *gallery;
    spf_status status = spf_gallery_open(&gallery, argv[1], &options);
    spf_gallery_info info = {0};
    if (status == SPF_OK)
        status = spf_gallery_describe(&info, gallery);
    spf_find_options find = spf_find_defaults();
    find.detector = info.detector; /* the one that suits the gallery's method */
    if (status == SPF_OK)
        status = enroll(gallery, argv[2], find);
    if (status == SPF_OK)
        status = identify(gallery, argv[3], find);
    if (status != SPF_OK)
        fprintf(stderr, "%s\n", spf_last_error());
    spf_gallery_close(gallery);
    return status == SPF_OK ? 0 : 2;
}
