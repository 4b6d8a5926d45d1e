// A board's inner corners are saddle points on a lattice, with alternating signs. From each saddle
// and two neighbors a lattice is grown outward, and its best window of 7 by 7 is the board. The
// search repeats on halved images, since hatching and blur need larger quadrants.
#include "teaching/scan/locate.h"

#include "teaching/scan/saddles.h"

#include <math.h>
#include <stdlib.h>

enum {
    INNER = 7,            // inner corners along one side
    GRID = 2 * INNER + 5, // the lattice, with its seed in the middle
    MIN_INLIERS = 36,     // of the window's 49
    MAX_OUTLIERS = 9,     // lattice points outside the window; more mean a larger board
    MIN_LEAD = 3,         // of the best window over the next, which on a larger board is as good
    MIN_SQUARE_PIXELS = 10,
    QUADRANT_PIXELS = 3,
};

static const float SNAP_DISTANCE = 0.2F; // in squares
static const float EDGE_OFFSET = 0.07F;

typedef struct {
    Saddle saddles[MAX_SADDLES];
    bool is_used[MAX_SADDLES];
    int count;
} SaddleSet;

typedef struct {
    const Saddle *saddle; // NULL if none was found here
    Point right;          // the local steps to the next column and row
    Point down;
} Node;

typedef struct {
    LocateStatus status;
    int inlier_count;
    float area;
    Point corners[4];
} Candidate;

static Point subtract(Point one, Point other) {
    return (Point){one.x - other.x, one.y - other.y};
}

static float get_squared_length(Point vector) {
    return vector.x * vector.x + vector.y * vector.y;
}

static bool has_opposite_sign(const Saddle *one, const Saddle *other) {
    return (one->response < 0) != (other->response < 0);
}

// The nearest saddle of opposite sign and comparable strength, to the right of `seed` or below it.
static const Saddle *find_neighbor(const SaddleSet *set, const Saddle *seed, bool is_below) {
    const Saddle *nearest = NULL;
    float best = INFINITY;
    for (const Saddle *other = set->saddles; other < set->saddles + set->count; other++) {
        Point step = subtract(other->point, seed->point);
        float along = is_below ? step.y : step.x;
        float across = is_below ? step.x : step.y;
        if (along >= MIN_SQUARE_PIXELS && fabsf(across) < along / 2 && along < best &&
            has_opposite_sign(seed, other) && abs(other->response) * 2 > abs(seed->response)) {
            nearest = other;
            best = along;
        }
    }
    return nearest;
}

static const Saddle *find_next_saddle(const SaddleSet *set, const Saddle *from, Point step) {
    Point expected = {from->point.x + step.x, from->point.y + step.y};
    float limit = get_squared_length(step) * SNAP_DISTANCE * SNAP_DISTANCE;
    for (const Saddle *other = set->saddles; other < set->saddles + set->count; other++)
        if (get_squared_length(subtract(other->point, expected)) < limit &&
            has_opposite_sign(from, other) && abs(other->response) * 5 > abs(from->response))
            return other;
    return NULL;
}

// Breadth first. Returns the number of nodes.
static int grow_lattice(const SaddleSet *set, Node seed, Node nodes[GRID][GRID]) {
    static const int DIRECTIONS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int queue[GRID * GRID] = {GRID * GRID / 2};
    int count = 1;
    nodes[GRID / 2][GRID / 2] = seed;
    for (int head = 0; head < count; head++) {
        for (int direction = 0; direction < 4; direction++) {
            int column = queue[head] % GRID + DIRECTIONS[direction][0];
            int row = queue[head] / GRID + DIRECTIONS[direction][1];
            if (column < 0 || column >= GRID || row < 0 || row >= GRID || nodes[row][column].saddle)
                continue;
            Node node = nodes[queue[head] / GRID][queue[head] % GRID];
            Point *axis = direction % 2 ? &node.down : &node.right;
            float sign = direction < 2 ? 1 : -1;
            const Saddle *next =
                find_next_saddle(set, node.saddle, (Point){sign * axis->x, sign * axis->y});
            if (!next)
                continue;
            // Averaging follows perspective, and damps the error of one point.
            Point step = subtract(next->point, node.saddle->point);
            *axis = (Point){(axis->x + sign * step.x) / 2, (axis->y + sign * step.y) / 2};
            node.saddle = next;
            nodes[row][column] = node;
            queue[count++] = row * GRID + column;
        }
    }
    return count;
}

// Writes the window's points in board and image coordinates, and returns their number.
static int collect_window(Node nodes[GRID][GRID], int top, int left, Point *board, Point *image) {
    int count = 0;
    for (int row = 0; row < INNER; row++) {
        for (int column = 0; column < INNER; column++) {
            const Saddle *saddle = nodes[top + row][left + column].saddle;
            if (saddle) {
                board[count] = (Point){(float)column + 1, (float)row + 1};
                image[count++] = saddle->point;
            }
        }
    }
    return count;
}

static float sample_brightness(const Raster *raster, const Homography *homography, float along,
                               float across, bool is_vertical) {
    float rgb[3] = {0};
    raster_accumulate(
        raster,
        homography_apply(homography, is_vertical ? across : along, is_vertical ? along : across),
        rgb);
    return rgb[0] + 2 * rgb[1] + rgb[2];
}

// Lines of text can form a lattice of saddles too. On a board, the lighter side also alternates
// along the edges between squares, at points that no piece covers.
static bool has_alternating_edges(const Raster *raster, const Homography *homography) {
    enum { SAMPLES_A_LINE = 16, SAMPLE_COUNT = 2 * INNER * SAMPLES_A_LINE };
    int balance = 0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        int half_square = i % SAMPLES_A_LINE;
        int line = 1 + i / SAMPLES_A_LINE % INNER;
        float along = 0.25F + 0.5F * (float)half_square;
        bool is_vertical = i < SAMPLE_COUNT / 2;
        float step =
            sample_brightness(raster, homography, along, (float)line + EDGE_OFFSET, is_vertical) -
            sample_brightness(raster, homography, along, (float)line - EDGE_OFFSET, is_vertical);
        balance += ((step > 0) - (step < 0)) * ((half_square / 2 + line) % 2 ? 1 : -1);
    }
    return abs(balance) * 2 > SAMPLE_COUNT;
}

static Candidate evaluate_lattice(const Raster *raster, Node nodes[GRID][GRID], int node_count) {
    enum { OFFSETS = GRID - INNER + 1 };
    Point board[INNER * INNER];
    Point image[INNER * INNER];
    Candidate candidate = {LOCATE_NO_BOARD};
    int best = 0;
    int runner_up_count = 0;
    for (int offset = 0; offset < OFFSETS * OFFSETS; offset++) {
        int count = collect_window(nodes, offset / OFFSETS, offset % OFFSETS, board, image);
        if (count > candidate.inlier_count) {
            runner_up_count = candidate.inlier_count;
            candidate.inlier_count = count;
            best = offset;
        } else if (count > runner_up_count) {
            runner_up_count = count;
        }
    }
    int count = collect_window(nodes, best / OFFSETS, best % OFFSETS, board, image);
    Homography homography;
    if (count < MIN_INLIERS || !homography_fit(board, image, count, &homography) ||
        !has_alternating_edges(raster, &homography))
        return candidate;
    if (count - runner_up_count >= MIN_LEAD)
        candidate.status = LOCATE_FOUND;
    else if (node_count - count > MAX_OUTLIERS)
        candidate.status = LOCATE_TOO_MANY_SQUARES;
    for (int i = 0; i < 4; i++)
        candidate.corners[i] = homography_apply(&homography, i % 3 ? 8 : 0, i / 2 ? 8 : 0);
    candidate.area = get_squared_length(subtract(candidate.corners[2], candidate.corners[0]));
    return candidate;
}

// Two sightings of one board have about the same area, and the more complete one is better.
static bool is_better(const Candidate *one, const Candidate *other) {
    if (one->status != LOCATE_FOUND)
        return one->status == LOCATE_TOO_MANY_SQUARES && other->status == LOCATE_NO_BOARD;
    return other->status != LOCATE_FOUND || one->area > 1.2F * other->area ||
           (one->area > other->area / 1.2F && one->inlier_count > other->inlier_count);
}

// `scale` converts the set's coordinates to those of the whole image.
static void search_lattices(const Raster *raster, SaddleSet *set, float scale, Candidate *best) {
    for (int index = 0; index < set->count; index++) {
        const Saddle *seed = &set->saddles[index];
        const Saddle *right = set->is_used[index] ? NULL : find_neighbor(set, seed, false);
        const Saddle *below = right ? find_neighbor(set, seed, true) : NULL;
        if (!below)
            continue;
        Node node = {seed, subtract(right->point, seed->point),
                     subtract(below->point, seed->point)};
        float squared_aspect = get_squared_length(node.right) / get_squared_length(node.down);
        if (squared_aspect < 0.4F || squared_aspect > 4)
            continue;
        Node nodes[GRID][GRID] = {0};
        Candidate candidate = evaluate_lattice(raster, nodes, grow_lattice(set, node, nodes));
        for (int i = 0; candidate.status != LOCATE_NO_BOARD && i < GRID * GRID; i++)
            if (nodes[i / GRID][i % GRID].saddle)
                set->is_used[nodes[i / GRID][i % GRID].saddle - set->saddles] = true;
        candidate.area *= scale * scale;
        for (int i = 0; i < 4; i++)
            candidate.corners[i] =
                (Point){candidate.corners[i].x * scale, candidate.corners[i].y * scale};
        if (is_better(&candidate, best))
            *best = candidate;
    }
}

LocateStatus locate_board(const Raster *raster, Point corners[4]) {
    Candidate best = {LOCATE_NO_BOARD};
    Raster level = *raster;
    bool has_memory = true;
    for (int scale = 1; has_memory && level.width >= 8 * MIN_SQUARE_PIXELS &&
                        level.height >= 8 * MIN_SQUARE_PIXELS;
         scale *= 2) {
        SaddleSet set = {0};
        set.count = find_saddles(&level, QUADRANT_PIXELS, set.saddles);
        search_lattices(&level, &set, (float)scale, &best);
        Raster next = raster_downscale(&level, 2);
        if (level.pixels != raster->pixels)
            free(level.pixels);
        level = next;
        has_memory = set.count >= 0 && level.pixels;
    }
    if (level.pixels != raster->pixels)
        free(level.pixels);
    for (int i = 0; i < 4; i++)
        corners[i] = best.corners[i];
    return has_memory ? best.status : LOCATE_NO_MEMORY;
}
