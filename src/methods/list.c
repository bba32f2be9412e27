/* Every method. Help, tests, evaluation and benchmarks all walk this list. */
#include "methods/elastic/elastic.h"
#include "methods/method.h"
#include "methods/network/network.h"
#include "methods/subspace/subspace.h"
#include "methods/vote/vote.h"

const spf_method_class *const spf_method_classes[] = {
    &spf_elastic_class,

    &spf_vote_class,
    &spf_spectroface_class,
    &spf_pca_class,
    &spf_lda_class,
    &spf_algebraic_class,
    &spf_covariance_class,
    &spf_covariance_lda_class,
    &spf_error_face_class,
    &spf_network_class,
    NULL,
};

const char *spf_method_default(void)
{
    return (spf_network_ready() ? &spf_network_class : &spf_elastic_class)->info.name;
}
