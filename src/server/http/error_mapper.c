#include "server/http/error_mapper.h"

#include "platform/i18n/catalog.h"

#include <stdio.h>

static const ErrorMapping COMMON_ERRORS[] = {
    {"bad-name", 422, "a name may not hold control or direction characters"},
    {"bad-request.boolean", 400, "\"{field}\" must be true or false"},
    {"bad-request.clock", 400, "\"clock\" must be an object with \"seconds\" or \"days\""},
    {"bad-request.increment", 400, "a time for each move takes no \"increment\""},
    {"bad-request.integer", 400, "\"{field}\" must be a whole number from {min} to {max}"},
    {"bad-request.rules", 400, "\"rules\" must be american or thai"},
    {"bad-request.string", 400, "\"{field}\" must be a string"},
    {"bad-request.token", 400, "a token is {min} to {max} random letters, digits or -._~+/="},
    {"bad-request.unknown-field", 400, "unknown field \"{field}\""},
    {"damaged", 500, "this {kind}'s record cannot be read"},
    {"key-reused", 422, "that Idempotency-Key was used for a different request"},
    {"name-too-long", 422,
     "a name has at most {graphemes} characters and {codePoints} code points"},
    {"no-memory", 503, "the server is out of memory"},
    {"not-found", 404, "there is no {kind} with that {identifier}"},
    {"removed", 410, "the host removed this, and it cannot be created again"},
    {"unavailable", 503, "the database is not available; try again"},
    {0},
};

static const ErrorMapping *search_mappings(const ErrorMapping *mappings, const char *key) {
    for (; mappings && mappings->key; mappings++)
        if (strcmp(mappings->key, key) == 0)
            return mappings;
    return NULL;
}

const ErrorMapping *find_error_mapping(const Feature *const *features, const char *key) {
    const ErrorMapping *mapping = search_mappings(COMMON_ERRORS, key);
    for (; !mapping && *features; features++)
        mapping = search_mappings((*features)->errors, key);
    return mapping;
}

// Values may quote the client's input, so each is truncated.
static void append_value(Text *text, const Message *details, const char *name, size_t length) {
    for (MessageValue value = {0}; message_next(details, &value);)
        if (strlen(value.name) == length && strncmp(value.name, name, length) == 0)
            text_format(text, "%.160s", value.text);
}

static void append_message(Text *text, const char *format, const Message *details) {
    for (const char *open, *close; (open = strchr(format, '{')) && (close = strchr(open, '}'));) {
        text_append_bytes(text, format, (size_t)(open - format));
        append_value(text, details, open + 1, (size_t)(close - open - 1));
        format = close + 1;
    }
    text_append(text, format);
}

HttpError map_domain_error(const Feature *const *features, const DomainError *error) {
    const ErrorMapping *mapping = find_error_mapping(features, error->key);
    HttpError mapped = {mapping ? mapping->status : 500};
    Text text = {0};
    if (error->item_name)
        text_format(&text, "%s %d: ", error->item_name, error->item_number);
    if (*error->details.code)
        text_append(&text, english(&error->details).text);
    else
        append_message(&text, mapping ? mapping->message : error->key, &error->details);
    (void)snprintf(mapped.code, sizeof mapped.code, "%s", error->code);
    (void)snprintf(mapped.message, sizeof mapped.message, "%s", text_string(&text));
    text_free(&text);
    return mapped;
}
