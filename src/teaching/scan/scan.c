// The classifier sees one square at a time. What only the whole board tells is decided here: the
// color of the squares in use, the two sides, and which way up the board is.
#include "teaching/scan/scan.h"

#include "game/notation/notation.h"
#include "teaching/scan/classifier.h"
#include "teaching/scan/locate.h"

#include <math.h>
#include <stdlib.h>

// A decision is uncertain below this difference of logits.
static const float CERTAIN_MARGIN = 2;
// Pieces whose crops differ by this mean amount share 1/e of their evidence.
static const float LIKENESS_SCALE = 0.06F;
static const float MIN_MARK_DETAIL = 0.1F;
// Colors are from -1 to 1 in each channel.
static const float MIN_SIDE_DISTANCE = 0.4F;
static const float MAX_BLACK_LUMINANCE = -0.5F; // if only one side is on the board

typedef struct {
    const SquareReading *reading;
    int index; // of its square, from the image's top left
    Side side;
    float king_margin; // positive for a king
    bool is_uncertain;
} Piece;

static float get_occupied_margin(const SquareReading *reading) {
    const float *logits = reading->logits;
    return fmaxf(logits[SQUARE_MAN], logits[SQUARE_KING]) - logits[SQUARE_EMPTY];
}

static float get_luminance(const float *color) {
    return 0.299F * color[0] + 0.587F * color[1] + 0.114F * color[2];
}

static float get_color_distance(const float *one, const float *other) {
    return hypotf(hypotf(one[0] - other[0], one[1] - other[1]), one[2] - other[2]);
}

// Two-means clustering of the pieces' colors, started from the two that differ most.
static void assign_sides(Piece *pieces, int count) {
    float centers[2][3] = {0};
    float widest = -1;
    for (int pair = 0; pair < count * count; pair++) {
        const float *ends[2] = {pieces[pair / count].reading->color,
                                pieces[pair % count].reading->color};
        float distance = get_color_distance(ends[0], ends[1]);
        for (int i = 0; distance > widest && i < 6; i++)
            centers[i / 3][i % 3] = ends[i / 3][i % 3];
        widest = fmaxf(widest, distance);
    }
    for (int round = 0; round < 4; round++) {
        float sums[2][4] = {0};
        for (Piece *piece = pieces; piece < pieces + count; piece++) {
            const float *color = piece->reading->color;
            int cluster =
                get_color_distance(color, centers[1]) < get_color_distance(color, centers[0]);
            for (int i = 0; i < 4; i++)
                sums[cluster][i] += i < 3 ? color[i] : 1;
        }
        for (int i = 0; i < 6; i++)
            if (sums[i / 3][3] > 0)
                centers[i / 3][i % 3] = sums[i / 3][i % 3] / sums[i / 3][3];
    }
    int darker = get_luminance(centers[1]) < get_luminance(centers[0]);
    float separation = get_color_distance(centers[0], centers[1]);
    for (Piece *piece = pieces; piece < pieces + count; piece++) {
        float lead = get_color_distance(piece->reading->color, centers[!darker]) -
                     get_color_distance(piece->reading->color, centers[darker]);
        bool is_one_side = separation < MIN_SIDE_DISTANCE;
        bool is_black =
            is_one_side ? get_luminance(centers[darker]) < MAX_BLACK_LUMINANCE : lead > 0;
        piece->side = is_black ? BLACK : RED;
        piece->is_uncertain |= is_one_side || fabsf(lead) < separation / 3;
    }
}

// The mean absolute difference over the middle of two crops, where the piece is.
static float get_crop_difference(const SquareReading *one, const SquareReading *other) {
    enum { START = CROP_PIXELS / 4, END = CROP_PIXELS - START };
    float sum = 0;
    for (int y = START; y < END; y++)
        for (int x = START; x < END; x++)
            for (int i = 0; i < 3; i++)
                sum += fabsf(one->crop[y][x][i] - other->crop[y][x][i]);
    return sum / (3 * (END - START) * (END - START));
}

// Pieces that look alike are of one kind, so each takes the weighted mean of their evidence.
static void assign_kings(Piece *pieces, int count) {
    for (Piece *piece = pieces; piece < pieces + count; piece++) {
        float total = 0;
        for (const Piece *other = pieces; other < pieces + count; other++) {
            float distance = get_crop_difference(piece->reading, other->reading) / LIKENESS_SCALE;
            float weight = expf(-distance * distance);
            const float *logits = other->reading->logits;
            piece->king_margin += weight * (logits[SQUARE_KING] - logits[SQUARE_MAN]);
            total += weight;
        }
        piece->king_margin /= total;
        piece->is_uncertain |= fabsf(piece->king_margin) < CERTAIN_MARGIN;
    }
}

// A side that has two clearly different looks has both men and kings, whatever its style. So the
// threshold between them moves to the middle of their evidence, within limits.
static void separate_kings(Piece *pieces, int count, Side side) {
    const Piece *lowest = NULL;
    const Piece *highest = NULL;
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        if (piece->side == side && (!lowest || piece->king_margin < lowest->king_margin))
            lowest = piece;
        if (piece->side == side && (!highest || piece->king_margin > highest->king_margin))
            highest = piece;
    }
    if (!lowest || highest->king_margin - lowest->king_margin < CERTAIN_MARGIN ||
        get_crop_difference(lowest->reading, highest->reading) < 2 * LIKENESS_SCALE)
        return;
    float middle = (lowest->king_margin + highest->king_margin) / 2;
    float threshold = fminf(fmaxf(middle, -CERTAIN_MARGIN), 2 * CERTAIN_MARGIN);
    for (Piece *piece = pieces; piece < pieces + count; piece++) {
        if (piece->side != side)
            continue;
        piece->is_uncertain |= (piece->king_margin > 0) != (piece->king_margin > threshold);
        piece->king_margin -= threshold;
    }
}

// The mean absolute step between neighboring pixels in the middle of a crop.
static float measure_detail(const SquareReading *reading) {
    enum { START = CROP_PIXELS / 3, END = CROP_PIXELS - START };
    float sum = 0;
    for (int y = START; y < END; y++)
        for (int x = START; x < END; x++)
            sum +=
                fabsf(get_luminance(reading->crop[y][x]) - get_luminance(reading->crop[y][x + 1]));
    return sum / ((END - START) * (END - START));
}

// A spot marks a man in one style and a king in another. If a side has no king by the classifier,
// but some of its pieces are marked and others plain, the marked ones are its kings.
static void crown_marked_pieces(Piece *pieces, int count, Side side) {
    float min_detail = INFINITY;
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        if (piece->side == side && piece->king_margin > 0)
            return;
        if (piece->side == side)
            min_detail = fminf(min_detail, measure_detail(piece->reading));
    }
    for (Piece *piece = pieces; piece < pieces + count; piece++) {
        if (piece->side == side &&
            measure_detail(piece->reading) > 3 * min_detail + MIN_MARK_DETAIL) {
            piece->king_margin = 1;
            piece->is_uncertain = true;
        }
    }
}

// Men are mostly in their own half, and never on their crowning row.
static Side infer_bottom(const Piece *pieces, int count) {
    int black_is_lower = 0;
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        int depth = 2 * (piece->index / 4) - 7;
        int weight = piece->king_margin > 0 ? 0 : (abs(depth) == 7 ? 10 : 1);
        black_is_lower += (piece->side == BLACK ? depth : -depth) * weight;
    }
    return black_is_lower >= 0 ? BLACK : RED;
}

static Bitboard get_square_bit(int index, Side bottom) {
    return square_bit(square_at_index(bottom == RED ? index : SQUARE_COUNT - 1 - index));
}

static bool set_error(Message *error, const char *name) {
    *error = MESSAGE(key_in("scan.errors", name).text);
    return false;
}

// A texture such as marble can pass for a piece. But no side has more than twelve pieces,
// so a look that more squares share is that of an empty square.
static bool is_background(const SquareReading *readings, int index) {
    int alike_count = 0;
    for (int other = 0; other < 64; other++)
        alike_count += get_crop_difference(&readings[index], &readings[other]) < LIKENESS_SCALE;
    return alike_count > rule_set(RULES_AMERICAN)->men + 1;
}

// `readings` has all 64 squares, row by row.
static bool build_position(SquareReading *readings, const ScanOptions *options, ScanResult *result,
                           Message *error) {
    for (int i = 0; i < 64; i++) {
        float margin = get_occupied_margin(&readings[i]);
        if (fabsf(margin) < 2 * CERTAIN_MARGIN && is_background(readings, i))
            readings[i].logits[SQUARE_EMPTY] += margin + CERTAIN_MARGIN + 1;
    }
    int counts[2] = {0}; // on the usual squares, and on the others
    for (int i = 0; i < 64; i++)
        counts[(i / 8 + i) % 2 == 0] += get_occupied_margin(&readings[i]) > 0;
    result->is_mirrored = counts[1] > counts[0];
    if (counts[result->is_mirrored] == 0)
        return set_error(error, "noPieces");
    if (counts[!result->is_mirrored] > 2 &&
        counts[!result->is_mirrored] * 2 > counts[result->is_mirrored])
        return set_error(error, "bothColors");

    Piece pieces[SQUARE_COUNT];
    int count = 0;
    uint32_t doubtful_indexes = 0;
    for (int index = 0; index < SQUARE_COUNT; index++) {
        int column = square_column(square_at_index(index));
        const SquareReading *reading =
            &readings[index / 4 * 8 + (result->is_mirrored ? 7 - column : column)];
        float margin = get_occupied_margin(reading);
        doubtful_indexes |= (uint32_t)(fabsf(margin) < CERTAIN_MARGIN) << index;
        if (margin > 0)
            pieces[count++] = (Piece){reading, index};
    }
    assign_sides(pieces, count);
    assign_kings(pieces, count);
    for (Side side = BLACK; side <= RED; side++) {
        separate_kings(pieces, count, side);
        crown_marked_pieces(pieces, count, side);
    }
    result->bottom = options->bottom ? *options->bottom : infer_bottom(pieces, count);
    for (int index = 0; index < SQUARE_COUNT; index++)
        if (doubtful_indexes >> index & 1)
            result->uncertain |= get_square_bit(index, result->bottom);
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        Bitboard bit = get_square_bit(piece->index, result->bottom);
        bool is_promoted = piece->king_margin <= 0 && (bit & crowning_row(piece->side));
        result->position.pieces[piece->side] |= bit;
        result->position.kings |= piece->king_margin > 0 || is_promoted ? bit : 0;
        result->uncertain |= piece->is_uncertain || is_promoted ? bit : 0;
    }
    return true;
}

static bool read_board(const Raster *raster, const ScanOptions *options, ScanResult *result,
                       Message *error) {
    static const Point BOARD_CORNERS[4] = {{0, 0}, {8, 0}, {8, 8}, {0, 8}};
    static const char *const LOCATE_ERRORS[] = {[LOCATE_NO_BOARD] = "noBoard",
                                                [LOCATE_TOO_MANY_SQUARES] = "tooManySquares",
                                                [LOCATE_NO_MEMORY] = "noMemory"};
    LocateStatus status = options->corners ? LOCATE_FOUND : locate_board(raster, result->corners);
    if (status != LOCATE_FOUND)
        return set_error(error, LOCATE_ERRORS[status]);
    Homography homography;
    if (!homography_fit(BOARD_CORNERS, result->corners, 4, &homography))
        return set_error(error, "noBoard");
    Classifier *classifier = classifier_load(options->model);
    SquareReading *readings = malloc(64 * sizeof *readings);
    bool ok = (classifier && readings) || set_error(error, readings ? "badModel" : "noMemory");
    for (int i = 0; ok && i < 64; i++)
        classify_square(classifier, raster, &homography, i / 8, i % 8, &readings[i]);
    ok = ok && build_position(readings, options, result, error);
    free(readings);
    free(classifier);
    return ok;
}

bool scan_image(const Raster *raster, const ScanOptions *options, ScanResult *result,
                Message *error) {
    *result = (ScanResult){.position = {.turn = BLACK, .rules = (uint8_t)options->rules}};
    int longest = raster->width > raster->height ? raster->width : raster->height;
    int factor = (longest + SCAN_WORKING_PIXELS - 1) / SCAN_WORKING_PIXELS;
    if (factor < 1 || raster->width < factor || raster->height < factor)
        return set_error(error, "noBoard");
    Raster working = factor > 1 ? raster_downscale(raster, factor) : *raster;
    if (!working.pixels)
        return set_error(error, "noMemory");
    for (int i = 0; options->corners && i < 4; i++)
        result->corners[i] =
            (Point){options->corners[i].x / (float)factor, options->corners[i].y / (float)factor};
    bool ok = read_board(&working, options, result, error);
    for (int i = 0; i < 4; i++)
        result->corners[i] =
            (Point){result->corners[i].x * (float)factor, result->corners[i].y * (float)factor};
    if (factor > 1)
        free(working.pixels);
    return ok;
}

void scan_write_json(JsonWriter *json, const ScanResult *result) {
    json_write_string(json, "fen", fen_write(&result->position).text);
    json_open_array(json, "uncertain");
    for (int number = 1; number <= SQUARE_COUNT; number++)
        if (result->uncertain &
            square_bit(square_from_number((Rules)result->position.rules, number)))
            json_write_number(json, NULL, number);
    json_close_array(json);
}
