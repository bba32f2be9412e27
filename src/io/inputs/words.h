/* Comparing what people type: headings, ids and names in files' names. */
#ifndef SPF_IO_INPUTS_WORDS_H
#define SPF_IO_INPUTS_WORDS_H

/* The text's words in lower case, without accents and apostrophes, for g_strfreev(). A number is a
 * word of its own, without leading zeros. Anything but letters and digits only separates words. */
char **spf_words_of(const char *text);

/* Those words run together, for g_free(). Two numbers in a row keep a space between them. */
char *spf_words_joined(const char *text);

/* Those words in sorted order with spaces between them, for g_free(). */
char *spf_words_sorted(const char *text);

/* The text without its last number and the brackets and separator round it, for g_free(). NULL if
 * it has no number or is nothing else. */
char *spf_without_last_number(const char *text);

#endif
