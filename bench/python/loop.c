/* What Gallery.identify does, from C, for figures.py to time beside it. */
#include <spectroface.h>
#include <spectroface/io.h>

/* Identifies the faces of `path`, or with NULL of `image`, `times` over. */
SPF_API spf_status spf_bench_identify(spf_gallery *gallery, const char *path,
                                      const spf_image *image, const spf_find_options *find,
                                      int times)
{
    spf_status status = SPF_OK;
    for (int i = 0; i < times && status == SPF_OK; i++) {
        spf_faces faces;
        spf_answer answers[SPF_MAX_FACES];
        status = path ? spf_faces_load(&faces, path, NULL, find)
                      : spf_faces_find(&faces, image, NULL, find);
        if (status == SPF_OK)
            status = spf_gallery_identify(answers, gallery, faces.items, faces.count, NULL);
        if (status == SPF_OK)
            spf_answers_clear(answers, faces.count);
        spf_faces_clear(&faces);
    }
    return status;
}
