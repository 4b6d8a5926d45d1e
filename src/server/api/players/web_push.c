#include "server/api/players/web_push.h"

#include "base/text.h"
#include "platform/os/clock.h"

#include <curl/curl.h>
#include <jansson.h>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    SCALAR_BYTES = 32,
    POINT_BYTES = 1 + 2 * SCALAR_BYTES,
    SALT_BYTES = 16, // the auth's too, and the tag's
    HEADER_BYTES = SALT_BYTES + 4 + 1 + POINT_BYTES,
    RECORD_BYTES = 4096,
    SIGNATURE_SECONDS = 12 * 3600,
    SEND_MS = 3000,
    BASE64URL = sodium_base64_VARIANT_URLSAFE_NO_PADDING,
};

static bool decode_base64url(const char *text, uint8_t *bytes, size_t size) {
    size_t length = 0;
    return sodium_base642bin(bytes, size, text, strlen(text), "=", &length, NULL, BASE64URL) == 0 &&
           length == size;
}

static void append_encoded(Text *text, const void *bytes, size_t size) {
    char encoded[2048];
    text->failed |= sodium_base64_encoded_len(size, BASE64URL) > sizeof encoded;
    if (!text->failed)
        text_append(text, sodium_bin2base64(encoded, sizeof encoded, bytes, size, BASE64URL));
}

static bool get_public_point(const EVP_PKEY *key, uint8_t point[POINT_BYTES]) {
    return key &&
           EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_PUB_KEY, point, POINT_BYTES, NULL);
}

// Given only the scalar, in SEC 1's DER, OpenSSL works out the public point.
static EVP_PKEY *derive_server_key(const char *secret) {
    uint8_t der[] = {0x30, 0x31, 0x02, 0x01, 0x01, 0x04, SCALAR_BYTES, [7 + SCALAR_BYTES] = 0xa0,
                     0x0a, 0x06, 0x08, 0x2a, 0x86, 0x48, 0xce,         0x3d,
                     0x03, 0x01, 0x07};
    crypto_generichash(der + 7, SCALAR_BYTES, (const uint8_t *)"push", 4, (const uint8_t *)secret,
                       strlen(secret));
    der[7] &= 0x7f; // below the curve's order
    return d2i_PrivateKey(EVP_PKEY_EC, NULL, &(const uint8_t *){der}, sizeof der);
}

PushKey push_public_key(const char *secret) {
    PushKey public = {0};
    uint8_t point[POINT_BYTES];
    EVP_PKEY *key = derive_server_key(secret);
    if (get_public_point(key, point))
        sodium_bin2base64(public.text, sizeof public.text, point, sizeof point, BASE64URL);
    EVP_PKEY_free(key);
    return public;
}

// ECDH with an ephemeral key: outputs its public point and the shared secret.
static bool agree_on_secret(const uint8_t browser_point[POINT_BYTES],
                            uint8_t server_point[POINT_BYTES], uint8_t shared[SCALAR_BYTES]) {
    EVP_PKEY *key = EVP_EC_gen("P-256");
    EVP_PKEY *peer = EVP_PKEY_new();
    EVP_PKEY_CTX *context = key ? EVP_PKEY_CTX_new(key, NULL) : NULL;
    bool agreed = context && peer && get_public_point(key, server_point) &&
                  EVP_PKEY_copy_parameters(peer, key) > 0 &&
                  EVP_PKEY_set1_encoded_public_key(peer, browser_point, POINT_BYTES) > 0 &&
                  EVP_PKEY_derive_init(context) > 0 &&
                  EVP_PKEY_derive_set_peer(context, peer) > 0 &&
                  EVP_PKEY_derive(context, shared, &(size_t){SCALAR_BYTES}) > 0;
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(peer);
    EVP_PKEY_free(key);
    return agreed;
}

static bool derive_hkdf(uint8_t output[SCALAR_BYTES], const uint8_t salt[SALT_BYTES],
                        const uint8_t secret[SCALAR_BYTES], const void *info, size_t info_size) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, NULL);
    bool derived = context && EVP_PKEY_derive_init(context) > 0 &&
                   EVP_PKEY_CTX_set_hkdf_md(context, EVP_sha256()) > 0 &&
                   EVP_PKEY_CTX_set1_hkdf_salt(context, salt, SALT_BYTES) > 0 &&
                   EVP_PKEY_CTX_set1_hkdf_key(context, secret, SCALAR_BYTES) > 0 &&
                   EVP_PKEY_CTX_add1_hkdf_info(context, info, (int)info_size) > 0 &&
                   EVP_PKEY_derive(context, output, &(size_t){SCALAR_BYTES}) > 0;
    EVP_PKEY_CTX_free(context);
    return derived;
}

// Encrypts `message` as RFC 8291 says. Returns the size of `body`, or 0 on failure.
static int encrypt_message(const Subscription *to, const char *message,
                           uint8_t body[RECORD_BYTES]) {
    static const char key_info[] = "Content-Encoding: aes128gcm";
    static const char nonce_info[] = "Content-Encoding: nonce";
    struct {
        char label[sizeof "WebPush: info"];
        uint8_t browser_point[POINT_BYTES];
        uint8_t server_point[POINT_BYTES];
    } info = {"WebPush: info"};
    uint8_t auth[SALT_BYTES];
    uint8_t shared[SCALAR_BYTES];
    if (!decode_base64url(to->key.text, info.browser_point, POINT_BYTES) ||
        !decode_base64url(to->auth, auth, sizeof auth) ||
        !agree_on_secret(info.browser_point, info.server_point, shared))
        return 0;
    randombytes_buf(body, SALT_BYTES);
    memcpy(body + SALT_BYTES, (const uint8_t[]){0, 0, RECORD_BYTES >> 8, 0, POINT_BYTES}, 5);
    memcpy(body + HEADER_BYTES - POINT_BYTES, info.server_point, POINT_BYTES);
    uint8_t secret[SCALAR_BYTES];
    uint8_t key[SCALAR_BYTES];
    uint8_t nonce[SCALAR_BYTES];
    if (!derive_hkdf(secret, auth, shared, &info, sizeof info) ||
        !derive_hkdf(key, body, secret, key_info, sizeof key_info) ||
        !derive_hkdf(nonce, body, secret, nonce_info, sizeof nonce_info))
        return 0;

    uint8_t *record = body + HEADER_BYTES;
    int size =
        (int)(stpcpy(stpcpy((char *)record, message), "\2") - (char *)record); // 2 marks the last
    EVP_CIPHER_CTX *cipher = EVP_CIPHER_CTX_new();
    bool encrypted = cipher && EVP_EncryptInit(cipher, EVP_aes_128_gcm(), key, nonce) &&
                     EVP_EncryptUpdate(cipher, record, &(int){0}, record, size) &&
                     EVP_EncryptFinal_ex(cipher, record + size, &(int){0}) &&
                     EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, SALT_BYTES, record + size);
    EVP_CIPHER_CTX_free(cipher);
    return encrypted ? HEADER_BYTES + size + SALT_BYTES : 0;
}

bool push_has_valid_keys(const Subscription *subscription) {
    uint8_t body[RECORD_BYTES];
    return encrypt_message(subscription, "", body) > 0;
}

// A JSON Web Token wants the two numbers of the signature bare, where OpenSSL gives DER.
static bool sign_token(const char *secret, const char *text, uint8_t bare[2 * SCALAR_BYTES]) {
    uint8_t der[80];
    size_t size = sizeof der;
    EVP_PKEY *key = derive_server_key(secret);
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool made = key && context && EVP_DigestSignInit(context, NULL, EVP_sha256(), NULL, key) > 0 &&
                EVP_DigestSign(context, der, &size, (const uint8_t *)text, strlen(text)) > 0;
    ECDSA_SIG *signature = made ? d2i_ECDSA_SIG(NULL, &(const uint8_t *){der}, (long)size) : NULL;
    made = signature && BN_bn2binpad(ECDSA_SIG_get0_r(signature), bare, SCALAR_BYTES) > 0 &&
           BN_bn2binpad(ECDSA_SIG_get0_s(signature), bare + SCALAR_BYTES, SCALAR_BYTES) > 0;
    ECDSA_SIG_free(signature);
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
    return made;
}

// The length of the scheme and authority of `url`.
static int get_origin_length(const char *url) {
    const char *host = strstr(url, "//") + 2;
    return (int)(host - url) + (int)strcspn(host, "/");
}

// Returns NULL on failure.
static struct curl_slist *build_headers(const char *secret, const Push *push) {
    static const char start[] = "Authorization: vapid t=";
    static const char kind[] = "{\"typ\":\"JWT\",\"alg\":\"ES256\"}";
    const Subscription *to = &push->to;
    // RFC 8292 wants an https subject. A browser subscribes only on https, so a stored http origin
    // is that of a server behind a proxy, or of localhost.
    const char *authority = strstr(to->site, "//");
    json_t *claims =
        json_pack("{s:s%,s:I,s:s+}", "aud", to->url, (size_t)get_origin_length(to->url), "exp",
                  (json_int_t)clock_unix_ms() / 1000 + SIGNATURE_SECONDS, "sub",
                  "https:", authority ? authority : "//localhost");
    char *claimed = json_dumps(claims, JSON_COMPACT);
    uint8_t signature[2 * SCALAR_BYTES] = {0};
    Text line = {.failed = !claimed};
    text_append(&line, start);
    append_encoded(&line, kind, strlen(kind));
    text_append_char(&line, '.');
    append_encoded(&line, claimed, claimed ? strlen(claimed) : 0);
    line.failed = line.failed || !sign_token(secret, line.bytes + strlen(start), signature);
    text_append_char(&line, '.');
    append_encoded(&line, signature, sizeof signature);
    text_format(&line, ", k=%s", push_public_key(secret).text);
    struct curl_slist *headers = line.failed ? NULL : curl_slist_append(NULL, line.bytes);
    if (headers) {
        curl_slist_append(headers, "Content-Encoding: aes128gcm");
        curl_slist_append(headers, "Content-Type: application/octet-stream");
        char header[64];
        (void)snprintf(header, sizeof header, "TTL: %d", push->ttl_seconds);
        curl_slist_append(headers, header);
        (void)snprintf(header, sizeof header, "Topic: %s", push->topic);
        curl_slist_append(headers, header);
    }
    free(claimed);
    json_decref(claims);
    text_free(&line);
    return headers;
}

static size_t discard_body(const char *bytes, size_t one, size_t size, void *context) {
    (void)bytes;
    (void)context;
    return one * size;
}

typedef struct {
    CURL *curl;
    struct curl_slist *headers;
} Transfer;

// Redirects are not followed, since they could leave the allowlist.
static Transfer start_transfer(CURLM *all, const char *secret, const Push *push) {
    uint8_t body[RECORD_BYTES];
    long size = encrypt_message(&push->to, push->message, body);
    Transfer transfer = {curl_easy_init(), build_headers(secret, push)};
    CURL *curl = transfer.curl;
    curl_easy_setopt(curl, CURLOPT_URL, push->to.url);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, transfer.headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, size);
    curl_easy_setopt(curl, CURLOPT_COPYPOSTFIELDS, body);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, discard_body);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)SEND_MS);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    if (size && transfer.headers)
        curl_multi_add_handle(all, curl);
    return transfer;
}

// Logs only the origin: the rest of an endpoint identifies a device.
static void read_outcome(CURL *curl, Push *push) {
    curl_off_t retry_after = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &push->status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
    push->retry_after_seconds = retry_after;
    bool is_unsubscribed = push->status == 404 || push->status == 410;
    if (push->status / 100 != 2 && !is_unsubscribed)
        (void)fprintf(stderr, "makhos: the push service %.*s returned status %ld; expected 201\n",
                      get_origin_length(push->to.url), push->to.url, push->status);
}

void push_send(const char *secret, Push *pushes, int count) {
    CURLM *all = curl_multi_init();
    Transfer *transfers = calloc((size_t)count, sizeof *transfers);
    for (int i = 0; transfers && i < count; i++)
        transfers[i] = start_transfer(all, secret, &pushes[i]);
    for (int running = 0; curl_multi_perform(all, &running) == CURLM_OK && running;)
        curl_multi_poll(all, NULL, 0, SEND_MS, NULL);
    for (int i = 0; transfers && i < count; i++) {
        read_outcome(transfers[i].curl, &pushes[i]);
        curl_multi_remove_handle(all, transfers[i].curl);
        curl_easy_cleanup(transfers[i].curl);
        curl_slist_free_all(transfers[i].headers);
    }
    curl_multi_cleanup(all);
    free(transfers);
}
