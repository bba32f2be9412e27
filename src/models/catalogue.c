#include "models/catalogue.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "models/file.h"

#define YUNET_CREDIT "Wu, Peng and Yu"
#define FAS_CREDIT "Minivision"

static const spf_model_info known[] = {
    {SPF_MODEL_RECOGNISER, "SFace", "Zhong and others; OpenCV's export", "Apache 2.0",
     "face_recognition_sface_2021dec.onnx",
     "0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79",
     "opencv/face_recognition_sface"},
    {SPF_MODEL_RECOGNISER, "MobileFaceNet", "InsightFace", "Non-commercial research only",
     "mobilefacenet.onnx", "175991a814086cc7907a8e7b452ec79b65268ca4f026dbb047f30d1f465989cd",
     NULL},

    /* These two take pictures of any size, which is several times faster than the third's fixed
     * 640 x 640. */
    {SPF_MODEL_DETECTOR, "YuNet-n", YUNET_CREDIT, "Apache 2.0", "yunet_n_dynamic.onnx",
     "104ee26c71d5c270ce79a6b3dced91c91013260d29a6bf18f9296c5b8c4c2b12", NULL},
    {SPF_MODEL_DETECTOR, "YuNet-s", YUNET_CREDIT, "Apache 2.0", "yunet_s_dynamic.onnx",
     "daede24002cc8590f457998cc5e6c9e8b82f45f6bd969506a8913cd4ed10a2d3", NULL},
    {SPF_MODEL_DETECTOR, "YuNet", YUNET_CREDIT "; OpenCV's export", "MIT",
     "face_detection_yunet_2023mar.onnx",
     "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
     "opencv/face_detection_yunet"},

    /* Minivision publishes no ONNX file. These are two exports by others, under one name. */
    {SPF_MODEL_LIVENESS, "MiniFASNet", FAS_CREDIT, "Apache 2.0", "minifasnet_v2.onnx",
     "d7b3cd9ba8a7ceb13baa8c4720902e27ca3112eff52f926c08804af6b6eecc7b",
     "garciafido/minifasnet-v2-anti-spoofing-onnx"},
    {SPF_MODEL_LIVENESS, "MiniFASNet", FAS_CREDIT, "Apache 2.0", "minifasnet_v2.onnx",
     "ef25c8191446b8cfb680bbb920d879c904ecc6c2ff938bac6bed31e971484bc1", NULL},
};

const char *spf_model_role_name(spf_model_role role)
{
    static const char *const names[SPF_MODEL_ROLES] = {"recogniser", "detector", "liveness"};
    return (size_t)role < SPF_COUNT(names) ? names[role] : NULL;
}

const spf_model_info *spf_model_at(size_t index)
{
    return index < SPF_COUNT(known) ? &known[index] : NULL;
}

bool spf_model_find(char path[SPF_PATH_SIZE], spf_model_role role)
{
    char unused[SPF_PATH_SIZE];
    for (size_t i = 0; i < SPF_COUNT(known); i++)
        if (known[i].role == role && spf_model_file_find(path ? path : unused, known[i].file))
            return true;
    return false;
}

spf_status spf_catalogue_locate(char path[SPF_PATH_SIZE], spf_model_role role)
{
    if (spf_model_find(path, role))
        return SPF_OK;
    return SPF_FAIL(SPF_ERR_NOT_FOUND,
                    "the %s model is not installed; \"spectroface models --install\" gets it",
                    spf_model_role_name(role));
}

spf_status spf_catalogue_match(const spf_model_info **out, spf_model_role role, const char *path,
                               const char *sha256)
{
    for (size_t i = 0; i < SPF_COUNT(known); i++)
        if (known[i].role == role && strcmp(known[i].sha256, sha256) == 0) {
            if (out)
                *out = &known[i];
            return SPF_OK;
        }
    return SPF_FAIL(SPF_ERR_DAMAGED,
                    "%s is damaged or a different file: no known %s model has the SHA-256 %s", path,
                    spf_model_role_name(role), sha256);
}

spf_status spf_model_identify(const spf_model_info **out, const char *path, spf_model_role role)
{
    SPF_REQUIRE(out);
    *out = NULL;
    SPF_REQUIRE(path && spf_model_role_name(role));
    spf_model_file file;
    SPF_TRY(spf_model_file_read(&file, path));
    free(file.bytes);
    return spf_catalogue_match(out, role, path, file.sha256);
}
