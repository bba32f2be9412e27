/* A site's settings are one text in the store, "DAY_START NIGHT_SHIFT KEEP_DAYS ZONE", so that
 * reading them is one query. */
#include "attendance/site.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "core/error.h"
#include "gallery/handle.h"
#include "store/site.h"
#include "store/visits.h"

enum { TEXT_SIZE = SPF_ZONE_SIZE + 40, MAX_KEEP_DAYS = 36500, USUAL_NIGHT_SHIFT = 13 };

static const char setting_name[] = "attendance";

int64_t spf_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static spf_status read_site(spf_transaction *transaction, void *out)
{
    spf_site *site = out;
    char text[TEXT_SIZE];
    *site = (spf_site){.night_shift = USUAL_NIGHT_SHIFT};
    SPF_TRY(spf_store_get_text(text, sizeof text, transaction, setting_name));
    _Static_assert(SPF_ZONE_SIZE == 64, "the format reads 63 bytes");
    sscanf(text, "%2d %2d %5d %63s", &site->day_start, &site->night_shift, &site->keep_days,
           site->zone);
    return SPF_OK;
}

spf_status spf_site_cutoff(int64_t *out, spf_transaction *transaction)
{
    spf_site site;
    SPF_TRY(read_site(transaction, &site));
    *out = site.keep_days > 0 ? spf_now() - site.keep_days * SPF_DAY_MILLISECONDS : INT64_MIN;
    return SPF_OK;
}

spf_status spf_site_expire(spf_transaction *transaction)
{
    int64_t cutoff;
    SPF_TRY(spf_site_cutoff(&cutoff, transaction));
    return cutoff == INT64_MIN ? SPF_OK : spf_store_expire_visits(transaction, cutoff);
}

spf_status spf_gallery_site(spf_site *out, spf_gallery *gallery)
{
    SPF_REQUIRE(out && gallery);
    return spf_gallery_read(gallery, read_site, out);
}

static spf_status write_site(spf_transaction *transaction, void *text)
{
    SPF_TRY(spf_store_put_text(transaction, setting_name, text));
    return spf_site_expire(transaction);
}

static spf_status check_range(const char *name, int value, int most)
{
    if (value < 0 || value > most)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "%s must be 0 to %d, not %d", name, most, value);
    return SPF_OK;
}

spf_status spf_gallery_set_site(spf_gallery *gallery, const spf_site *site)
{
    SPF_REQUIRE(gallery && site && memchr(site->zone, '\0', sizeof site->zone));
    SPF_TRY(check_range("day_start", site->day_start, 23));
    SPF_TRY(check_range("night_shift", site->night_shift, 23));
    SPF_TRY(check_range("keep_days", site->keep_days, MAX_KEEP_DAYS));
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "%d %d %d %s", site->day_start, site->night_shift, site->keep_days,
             site->zone);
    return spf_gallery_write(gallery, write_site, text);
}

static spf_status expire(spf_transaction *transaction, void *unused)
{
    (void)unused;
    return spf_site_expire(transaction);
}

spf_status spf_gallery_expire_visits(spf_gallery *gallery)
{
    spf_site site;
    SPF_TRY(spf_gallery_site(&site, gallery));
    return site.keep_days ? spf_gallery_write(gallery, expire, NULL) : SPF_OK;
}
