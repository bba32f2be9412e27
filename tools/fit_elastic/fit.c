/* What the parts of the fit share: training views and whitening. */
#include "fit.h"

#include "image/resample.h"

view view_at(double zoom)
{
    float t = (float)zoom;
    return (view){.frame = {0.64F + 0.42F * t, 0.74F + 0.62F * t, 0.57F - 0.15F * t}};
}

view view_drawn(spf_random *random)
{
    view drawn = {.frame = spf_elastic_frame};
    if (spf_random_below(random, 2))
        drawn = view_at(spf_random_between(random, 0, 1));
    drawn.mirrored = spf_random_below(random, 2);
    return drawn;
}

view view_shaken(view steady, double amount, spf_random *random)
{
    float grow = (float)exp(amount * spf_random_normal(random));
    steady.frame.width *= grow;
    steady.frame.height *= grow;
    steady.frame.centre += (float)(amount * 0.6 * spf_random_normal(random));
    steady.shift += (float)(amount * spf_random_normal(random));
    steady.roll += (float)(amount * spf_random_normal(random));
    return steady;
}

/* The crop is turned at its own size and then scaled, which blurs as little as a probe is. */
spf_status view_spectra(spf_spectra *out, const fitting *fit, size_t face, view how)
{
    const spf_face *source = fit->faces.items[face];
    spf_rect area = spf_face_area(source, how.frame);
    area.x += how.shift * source->box.width;
    spf_image crop = spf_grey_view(source->crop);
    uint8_t turned[SPF_CROP_PIXELS];
    if (how.roll != 0) {
        float x = area.x + area.width / 2, y = area.y + area.height / 2;
        spf_grey canvas = {turned, crop.width, crop.height, crop.width};
        spf_warp(canvas, crop, spf_affine_similarity(x, y, x, y, 1, how.roll));
        crop = spf_grey_view(canvas);
    }

    enum { WIDTH = SPF_PICTURE_WIDTH, HEIGHT = SPF_PICTURE_HEIGHT };
    uint8_t pixels[2][HEIGHT][WIDTH];
    spf_grey picture = {pixels[0][0], WIDTH, HEIGHT, WIDTH};
    spf_status status = spf_resample(picture, crop, area, fit->bank.isa);
    if (status != SPF_OK)
        return status;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            pixels[1][y][x] = pixels[0][y][WIDTH - 1 - x];
    picture.pixels = pixels[how.mirrored][0];
    return spf_spectra_of_picture(out, &fit->bank, spf_grey_view(picture));
}

spf_matrix centre_rows(spf_algebra *algebra, spf_matrix rows)
{
    spf_matrix mean = spf_matrix_create(algebra, 1, rows.columns);
    for (size_t row = 0; row < rows.rows; row++)
        for (size_t i = 0; i < mean.columns; i++)
            mean.at[i] += spf_matrix_row(rows, row)[i] / (double)rows.rows;
    for (size_t row = 0; row < rows.rows; row++)
        for (size_t i = 0; i < mean.columns; i++)
            spf_matrix_row(rows, row)[i] -= mean.at[i];
    return mean;
}

void add_scatter(spf_algebra *algebra, spf_matrix sum, spf_matrix rows, double weight)
{
    spf_matrix gram = spf_matrix_create(algebra, rows.columns, rows.columns);
    spf_matrix_add_gram(algebra, gram, rows, true);
    for (size_t i = 0; i < gram.rows * gram.columns; i++)
        sum.at[i] += gram.at[i] * weight / (double)rows.rows;
}

spf_matrix whitening(spf_algebra *algebra, spf_matrix covariance, size_t count, double ridge)
{
    double mean = 0;
    for (size_t i = 0; i < covariance.rows; i++)
        mean += spf_matrix_row(covariance, i)[i] / (double)covariance.rows;
    spf_axes axes = spf_matrix_eigen(algebra, covariance, count, SPF_LARGEST_FIRST);
    for (size_t i = 0; i < axes.vectors.rows; i++)
        spf_matrix_scale_row(axes.vectors, i, 1 / sqrt(axes.values[i] + ridge * mean));
    return axes.vectors;
}
