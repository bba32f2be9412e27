/* Passes over the enrolled faces, which are read one at a time. */
#include "core/error.h"
#include "core/parallel.h"
#include "core/random.h"
#include "methods/subspace/subspace.h"

/* Faces between two chances to cancel. */
enum { PROGRESS_STEP = 256 };

void spf_fitting_open(spf_fitting *fitting, const spf_subspace *subspace,
                      const spf_face_source *faces, const spf_runtime *runtime)
{
    *fitting = (spf_fitting){.subspace = subspace, .faces = faces, .runtime = runtime};
    spf_algebra_open(&fitting->algebra);
    fitting->face = spf_alloc(subspace->layout.pixels, sizeof *fitting->face);
    if (!fitting->face)
        fitting->algebra.status = SPF_FAIL_MEMORY();
}

spf_status spf_fitting_close(spf_fitting *fitting)
{
    free(fitting->face);
    return spf_algebra_close(&fitting->algebra);
}

static spf_status read_face(const spf_fitting *fitting, size_t photo)
{
    const spf_face_source *faces = fitting->faces;
    if ((photo + 1) % PROGRESS_STEP == 0)
        SPF_TRY(spf_progress(fitting->runtime, photo, faces->photos));
    spf_face *face;
    SPF_TRY(faces->read(&face, faces->context, photo));
    spf_status status = spf_layout_read(fitting->face, &fitting->subspace->layout, face);
    spf_face_free(face);
    return status;
}

bool spf_fitting_read(spf_fitting *fitting, size_t photo)
{
    spf_status *status = &fitting->algebra.status;
    if (*status != SPF_OK || photo >= fitting->faces->photos)
        return false;
    *status = read_face(fitting, photo);
    return *status == SPF_OK;
}

bool spf_fitting_ends_person(const spf_fitting *fitting, size_t photo)
{
    const spf_face_source *faces = fitting->faces;
    return photo + 1 == faces->photos || faces->person[photo + 1] != faces->person[photo];
}

/* E[M - origin], summed in the order of enrolment. */
static spf_matrix mean_from(spf_fitting *fitting, spf_matrix origin)
{
    spf_matrix mean = spf_matrix_create(&fitting->algebra, 1, origin.columns);
    for (size_t photo = 0; spf_fitting_read(fitting, photo); photo++)
        for (size_t i = 0; i < mean.columns; i++)
            mean.at[i] += fitting->face[i] - origin.at[i];
    for (size_t i = 0; i < mean.columns; i++)
        mean.at[i] /= (double)fitting->faces->photos;
    return mean;
}

spf_matrix spf_fitting_mean(spf_fitting *fitting)
{
    size_t pixels = fitting->subspace->layout.pixels;
    return mean_from(fitting, spf_matrix_create(&fitting->algebra, 1, pixels));
}

spf_matrix spf_fitting_noise(spf_fitting *fitting, size_t rows, size_t columns)
{
    spf_matrix noise = spf_matrix_create(&fitting->algebra, rows, columns);
    spf_random random = {(uint64_t)fitting->subspace->seed};
    for (size_t i = 0; i < noise.rows * noise.columns; i++)
        noise.at[i] = spf_random_normal(&random);
    return noise;
}

spf_matrix spf_fitting_error_face(spf_fitting *fitting, spf_matrix mean)
{
    if (fitting->subspace->noise == SPF_NOISE_ROUND_OFF) {
        /* Equation 12. Equal faces, or a power of two of them, leave no error at all. */
        spf_matrix error = mean_from(fitting, mean);
        if (error.rows == 0 || spf_matrix_row_energy(error, 0) > 0)
            return error;
    }
    return spf_fitting_noise(fitting, 1, mean.columns);
}
