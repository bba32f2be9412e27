/* PostgreSQL's client library, loaded when first needed. */
#ifndef SPF_STORE_POSTGRES_LIBPQ_H
#define SPF_STORE_POSTGRES_LIBPQ_H

#include <libpq-fe.h>
#include <spectroface/base.h>

/* clang-format off */
#define SPF_LIBPQ_CALLS(X)                                                                         \
    X(clear) X(connectdbParams) X(conninfoFree) X(conninfoParse) X(consumeInput)                   \
    X(enterPipelineMode) X(errorMessage) X(finish) X(flush) X(getResult) X(getisnull) X(getlength) \
    X(getvalue) X(isBusy) X(ntuples) X(pipelineSync) X(resultErrorField) X(resultStatus)           \
    X(sendFlushRequest) X(sendPrepare) X(sendQueryParams) X(sendQueryPrepared)                     \
    X(setNoticeProcessor) X(setSingleRowMode) X(setnonblocking) X(socket) X(status)
/* clang-format on */

/* spf_pq.clear is PQclear, and so on, once spf_libpq_load() has succeeded. */
extern struct spf_libpq {
#define SPF_DECLARE(name) __typeof__(PQ##name) *(name);
    SPF_LIBPQ_CALLS(SPF_DECLARE)
#undef SPF_DECLARE
} spf_pq;

spf_status spf_libpq_load(void);

#endif
