#include "platform/os/decoder.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

void decoder_free(Decoder *decoder) {
    if (decoder->encoding)
        iconv_close(decoder->converter);
    decoder->encoding = NULL;
}

bool decoder_use(Decoder *decoder, const char *encoding) {
    if (decoder->encoding && strcmp(decoder->encoding, encoding) == 0)
        return true;
    decoder_free(decoder);
    decoder->converter = iconv_open("UTF-8", encoding);
    decoder->encoding = (intptr_t)decoder->converter == -1 ? NULL : encoding;
    return decoder->encoding != NULL;
}

size_t decoder_append(void *decoder, const char *encoding, Bytes bytes, Text *text) {
    char *from = (char *)bytes.data;
    size_t unread = bytes.size;
    text->failed |= !decoder_use(decoder, encoding);
    for (int error = 0; unread > 0 && error != EINVAL && !text->failed;) {
        char part[4096];
        char *to = part;
        size_t capacity = sizeof part;
        size_t status = iconv(((Decoder *)decoder)->converter, &from, &unread, &to, &capacity);
        error = status == SIZE_MAX ? errno : 0;
        text_append_bytes(text, part, sizeof part - capacity);
        if (error == EILSEQ) {
            // Skipping less than a whole unit would shift all that follows.
            size_t unit = strstr(encoding, "-16") && !strstr(encoding, "8859") ? 2 : 1;
            unit = strstr(encoding, "-32") ? 4 : unit;
            unit = unit < unread ? unit : unread;
            text_append(text, "\xef\xbf\xbd");
            from += unit;
            unread -= unit;
        }
    }
    return bytes.size - unread;
}
