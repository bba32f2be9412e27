/* The tables of a gallery. In a file, the SQLite header has application_id 0x53504647 ("SPFG") and
 * the format in user_version. Numbers inside blobs are little-endian, and text is UTF-8 in NFC.
 *
 * Tables of records, (id, checksum, data), hold whatever is personal or large:
 *
 *   kind table     id           data
 *   0    name      its own      the name; in format 2 perhaps followed by a NUL, the id, a NUL, the
 *                               time of consent in 8 bytes, and its note
 *   1    source    the photo's  a label, usually the file's name
 *   2    face      the photo's  see below
 *   3    code      the photo's  the part of the template that a search keeps in memory
 *   4    detail    the photo's  the part that it reads on demand, if the method has one
 *   5    basis     1            what a fitted method learned from the enrolled faces
 *   6    note      its own      the text that goes with a visit
 *   7    api_key   its own      spf_key_row
 *   8    history   a sequence   that change's revision, then the numbers of the people it touched
 *   9    settings  1            spf_settings
 *
 * A face is its width, height, `cropped` and planes (1: a mask, 2: chroma) as 16-bit integers; its
 * box in the crop as four floats; the crop, a byte a pixel; any mask, as many bytes of 0
 * (background), 128 (hair) or 255 (face); and any two planes of chroma, as in face/face.h.
 *
 * A record's checksum is the hash of three 64-bit integers: kind, id, and the hash of `data`. For
 * kinds 3 to 5 that last hash is seeded with the method's stamp (spf_method_stamp()). The hash is
 * 64-bit XXH3, which notices accidents, not forgery.
 *
 * The other tables tie records together, and each row's checksum is the hash of its numbers:
 *
 *   person     id (the lasting number), name (a record), bucket (16 bits of the name's hash)
 *   person_id  person, bucket (16 bits of the hash of the site's id), for those who have one
 *   photo      person, id, digest (the hash of the face record, with its lowest bit set)
 *   visit      spf_visit_row, with `note` as a record's number or 0
 *   site       name, value
 *
 * Format 1 has only kinds 0 to 5, person and photo, and its settings as a row of columns; see
 * sqlite/format.c. */
#ifndef SPF_STORE_SCHEMA_H
#define SPF_STORE_SCHEMA_H

/* A back end defines SQL_INT and SQL_BLOB as its types, and SQL_CLUSTERED as its way of storing a
 * table in the order of its key. */

/* clang-format off */
#define SPF_RECORD_TABLE(name)                                                                     \
    "CREATE TABLE " name "(id " SQL_INT " PRIMARY KEY, checksum " SQL_INT ", data " SQL_BLOB ");"

#define SPF_TABLES_SINCE_1                                                                         \
    "CREATE TABLE person(id " SQL_INT " PRIMARY KEY, name " SQL_INT ", bucket " SQL_INT ","        \
    " checksum " SQL_INT ");"                                                                      \
    "CREATE INDEX person_by_bucket ON person(bucket);"                                             \
    "CREATE TABLE photo(person " SQL_INT ", id " SQL_INT ", digest " SQL_INT ","                   \
    " checksum " SQL_INT ", PRIMARY KEY(person, id))" SQL_CLUSTERED ";"                            \
    "CREATE UNIQUE INDEX photo_by_id ON photo(id);"                                                \
    SPF_RECORD_TABLE("name") SPF_RECORD_TABLE("source") SPF_RECORD_TABLE("face")                   \
    SPF_RECORD_TABLE("code") SPF_RECORD_TABLE("detail") SPF_RECORD_TABLE("basis")

#define SPF_TABLES_SINCE_2                                                                         \
    "CREATE TABLE person_id(person " SQL_INT " PRIMARY KEY, bucket " SQL_INT ");"                  \
    "CREATE INDEX person_id_by_bucket ON person_id(bucket);"                                       \
    "CREATE TABLE visit(id " SQL_INT " PRIMARY KEY, person " SQL_INT ", first " SQL_INT ","        \
    " last " SQL_INT ", made " SQL_INT ", kind " SQL_INT ", day " SQL_INT ", note " SQL_INT ","    \
    " checksum " SQL_INT ", door " SQL_BLOB ");"                                                   \
    "CREATE INDEX visit_by_time ON visit(first);"                                                  \
    "CREATE INDEX visit_by_person ON visit(person, first);"                                        \
    "CREATE TABLE site(name " SQL_BLOB " PRIMARY KEY, value " SQL_BLOB ", checksum " SQL_INT ");"  \
    SPF_RECORD_TABLE("note") SPF_RECORD_TABLE("api_key") SPF_RECORD_TABLE("history")               \
    SPF_RECORD_TABLE("settings")
/* clang-format on */

#endif
