#include "peer.h"

#include <algorithm>
#include <dlfcn.h>
#include <numeric>
#include <opencv2/face.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/objdetect.hpp>

struct peer_model {
    cv::Ptr<cv::face::FaceRecognizer> recogniser;
};

static cv::CascadeClassifier &cascade()
{
    static cv::CascadeClassifier loaded(SPF_CASCADE);
    return loaded;
}

static cv::Mat matrix_of(spf_image image)
{
    return {image.height, image.width, CV_8U, const_cast<uint8_t *>(image.pixels),
            static_cast<size_t>(image.stride)};
}

static spf_image image_of(const cv::Mat &matrix)
{
    CV_Assert(!matrix.empty());
    return {matrix.data, matrix.cols, matrix.rows, static_cast<ptrdiff_t>(matrix.step),
            SPF_PIXEL_GREY};
}

const char *peer_start(void)
{
    cv::setNumThreads(0);
    if (void *set_threads = dlsym(RTLD_DEFAULT, "openblas_set_num_threads"))
        reinterpret_cast<void (*)(int)>(set_threads)(1);
    CV_Assert(!cascade().empty());
    return CV_VERSION;
}

spf_image peer_read(const char *path)
{
    static cv::Mat photo;
    photo = cv::imread(path, cv::IMREAD_GRAYSCALE);
    return image_of(photo);
}

size_t peer_detect(spf_box *out, size_t capacity, spf_image photo, int min_size)
{
    std::vector<cv::Rect> faces;
    cascade().detectMultiScale(matrix_of(photo), faces, 1.1, 3, 0, {min_size, min_size});
    std::sort(faces.begin(), faces.end(),
              [](const cv::Rect &a, const cv::Rect &b) { return a.width > b.width; });
    size_t count = std::min(faces.size(), capacity);
    for (size_t i = 0; i < count; i++)
        out[i] = {faces[i].x, faces[i].y, faces[i].width, faces[i].height};
    return count;
}

/* In a wider image OpenCV skips the window after one that fails the first stage. */
void peer_judge_strip(bool *verdicts, spf_image strip)
{
    cv::Size window = cascade().getOriginalWindowSize();
    std::vector<cv::Rect> accepted;
    cascade().detectMultiScale(matrix_of(strip), accepted, 2, 0, 0, window, window);
    std::fill_n(verdicts, (strip.height - window.height) / 2 + 1, false);
    for (const cv::Rect &box : accepted)
        verdicts[box.y / 2] = true;
}

spf_image peer_crop(spf_image photo, spf_box box, int width, int height)
{
    static cv::Mat crop;
    cv::resize(matrix_of(photo)(cv::Rect(box.x, box.y, box.width, box.height)), crop,
               {width, height});
    return image_of(crop);
}

static peer_model *train(const cv::Ptr<cv::face::FaceRecognizer> &recogniser,
                         const spf_image *faces, size_t count)
{
    std::vector<cv::Mat> matrices(count);
    std::transform(faces, faces + count, matrices.begin(), matrix_of);
    std::vector<int> labels(count);
    std::iota(labels.begin(), labels.end(), 0);
    recogniser->train(matrices, labels);
    return new peer_model{recogniser};
}

peer_model *peer_train_lbph(const spf_image *faces, size_t count)
{
    return train(cv::face::LBPHFaceRecognizer::create(), faces, count);
}

peer_model *peer_train_eigenfaces(const spf_image *faces, size_t count, int components)
{
    return train(cv::face::EigenFaceRecognizer::create(components), faces, count);
}

peer_model *peer_load_lbph(const char *path)
{
    auto *model = new peer_model{cv::face::LBPHFaceRecognizer::create()};
    model->recogniser->read(path);
    return model;
}

void peer_save(const peer_model *model, const char *path)
{
    model->recogniser->write(path);
}

void peer_free(peer_model *model)
{
    delete model;
}

size_t peer_predict(const peer_model *model, spf_image face)
{
    return static_cast<size_t>(model->recogniser->predict(matrix_of(face)));
}
