/* People's names and ids: one spelling for each, and nothing that could drive a terminal. */
#include <string.h>
#include <utf8proc.h>

#include "core/error.h"

/* Room for the longest name when decomposed, which can treble its length. */
enum { MAX_POINTS = 4 * SPF_NAME_SIZE, NO_BREAK_SPACE = 0xa0 };

static bool is_control(utf8proc_int32_t point)
{
    /* Embeddings, overrides and isolates reorder the text around a name. Joiners and direction
     * marks are part of ordinary Persian, Hebrew and Indic spelling. */
    if ((point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069))
        return true;
    utf8proc_category_t category = utf8proc_category(point);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

/* Spaces, and the invisible marks that come along with pasted text. Joiners stay, since they shape
 * the letter beside them. */
static bool is_space(utf8proc_int32_t point)
{
    return point == 0xfeff || point == 0x200b || point == 0x200e || point == 0x200f ||
           point == 0x2060 || utf8proc_category(point) == UTF8PROC_CATEGORY_ZS;
}

static spf_status too_long(const char *noun, size_t size)
{
    return SPF_FAIL(SPF_ERR_LIMIT, "the %s is longer than %zu bytes", noun, size - 1);
}

static spf_status normalise(char *out, size_t size, const char *name, const char *noun)
{
    const utf8proc_option_t nfc = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    utf8proc_int32_t points[MAX_POINTS + 1];
    size_t bytes = strnlen(name, MAX_POINTS + 1);
    if (bytes > MAX_POINTS)
        return too_long(noun, size);
    utf8proc_ssize_t end = utf8proc_decompose((const utf8proc_uint8_t *)name,
                                              (utf8proc_ssize_t)bytes, points, MAX_POINTS, nfc);
    if (end < 0)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "the %s is not UTF-8 text", noun);
    if (end > MAX_POINTS)
        return too_long(noun, size);
    for (utf8proc_ssize_t i = 0; i < end; i++) {
        if (is_control(points[i]))
            return SPF_FAIL(SPF_ERR_ARGUMENT, "the %s has the control character U+%04X", noun,
                            (unsigned)points[i]);
        if (points[i] == NO_BREAK_SPACE)
            points[i] = ' ';
    }

    utf8proc_ssize_t start = 0;
    while (start < end && is_space(points[start]))
        start++;
    while (end > start && is_space(points[end - 1]))
        end--;
    utf8proc_ssize_t length = utf8proc_reencode(points + start, end - start, nfc);
    if (length < 0 || (size_t)length >= size)
        return too_long(noun, size);
    memcpy(out, points + start, (size_t)length + 1);
    return SPF_OK;
}

spf_status spf_name_normalise(char out[SPF_NAME_SIZE], const char *name)
{
    SPF_REQUIRE(out && name);
    SPF_TRY(normalise(out, SPF_NAME_SIZE, name, "name"));
    return *out ? SPF_OK : SPF_FAIL(SPF_ERR_ARGUMENT, "the name is empty");
}

spf_status spf_id_normalise(char out[SPF_ID_SIZE], const char *id)
{
    SPF_REQUIRE(out);
    return normalise(out, SPF_ID_SIZE, id ? id : "", "id");
}
