#include "gallery/handle.h"

#include <stdio.h>

#include "core/error.h"

spf_status spf_gallery_read(spf_gallery *gallery, spf_work_fn *work, void *context)
{
    return spf_store_read(gallery->store, work, context);
}

spf_status spf_gallery_write(spf_gallery *gallery, spf_work_fn *work, void *context)
{
    if (!gallery->writable)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s was opened for reading only",
                        spf_store_label(gallery->store));
    return spf_store_write(gallery->store, work, context);
}

const char *spf_gallery_own_spec(const spf_gallery *gallery, const spf_settings *settings)
{
    if (*settings->method)
        return settings->method;
    return *gallery->method ? gallery->method : spf_method_default();
}

const char *spf_gallery_chosen_spec(const spf_gallery *gallery, const spf_settings *settings)
{
    return *gallery->method ? gallery->method : spf_gallery_own_spec(gallery, settings);
}

static bool has_wrong_model(const spf_method *method, const spf_settings *settings)
{
    return settings->photos > 0 && strcmp(method->spec, settings->method) == 0 &&
           strcmp(method->model, settings->model) != 0;
}

static spf_status load(spf_method **out, const spf_gallery *gallery, const spf_settings *settings,
                       const char *spec)
{
    const char *label = spf_store_label(gallery->store);
    spf_status status = spf_method_create(out, spec, gallery->runtime.isa);
    if (status != SPF_OK && status != SPF_ERR_MEMORY && strcmp(spec, settings->method) == 0)
        return SPF_FAIL(status == SPF_ERR_ARGUMENT ? SPF_ERR_FORMAT : status, "%s uses %s: %s",
                        label, spec, spf_last_error());
    if (status != SPF_OK || !has_wrong_model(*out, settings))
        return status;
    spf_error_set("%s was enrolled with another model than the one installed (SHA-256 %.12s, not "
                  "%.12s); put that one back, or rebuild the gallery",
                  label, settings->model, (*out)->model);
    spf_method_free(*out);
    *out = NULL;
    return SPF_ERR_FORMAT;
}

spf_status spf_gallery_method(spf_method **out, spf_gallery *gallery, const spf_settings *settings,
                              const char *spec)
{
    spf_method **slot = &gallery->loaded[strcmp(spec, gallery->method) != 0];
    pthread_mutex_lock(&gallery->lock);
    bool fits = *slot && strcmp((*slot)->spec, spec) == 0 && !has_wrong_model(*slot, settings);
    *out = fits ? spf_method_retain(*slot) : NULL;
    pthread_mutex_unlock(&gallery->lock);
    if (*out)
        return SPF_OK;
    SPF_TRY(load(out, gallery, settings, spec));
    if ((*out)->class->fit)
        return SPF_OK;
    pthread_mutex_lock(&gallery->lock);
    spf_method *earlier = *slot;
    *slot = spf_method_retain(*out);
    pthread_mutex_unlock(&gallery->lock);
    spf_method_free(earlier);
    return SPF_OK;
}

spf_status spf_gallery_method_facts(spf_method_facts *out, const spf_settings *settings)
{
    spf_method *method;
    *out = (spf_method_facts){0};
    spf_status status = spf_method_parse(&method, settings->method, SPF_ISA_BEST);
    if (status != SPF_OK)
        return status == SPF_ERR_MEMORY ? status : SPF_OK;
    memcpy(method->model, settings->model, sizeof method->model);
    *out = (spf_method_facts){true, method->class->fit != NULL, spf_method_stamp(method)};
    spf_method_free(method);
    return SPF_OK;
}
