/* Every method. Help, tests, evaluation and benchmarks all walk this list. */
#include "methods/elastic/elastic.h"
#include "methods/method.h"
#include "methods/subspace/subspace.h"
#include "methods/vote/vote.h"
#include "models/catalogue.h"
#include "models/onnx.h"

const spf_method_class *const spf_method_classes[] = {
    &spf_elastic_class,     &spf_vote_class,
    &spf_spectroface_class, &spf_pca_class,
    &spf_lda_class,         &spf_algebraic_class,
    &spf_covariance_class,  &spf_covariance_lda_class,
    &spf_error_face_class,  NULL,
};

bool spf_network_ready(void)
{
    char path[SPF_PATH_SIZE];
    return spf_catalogue_locate(path, SPF_MODEL_RECOGNISER) == SPF_OK &&
           spf_catalogue_locate(path, SPF_MODEL_DETECTOR) == SPF_OK && spf_onnx_locate() == SPF_OK;
}

const char *spf_method_default(void)
{
    return spf_elastic_class.info.name;
}
