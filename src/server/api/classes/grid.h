// GET /api/v1/classes/ID/report: the grids of pupils by assignment and by theme.
#pragma once

#include "domain/class/progress.h"
#include "server/api/classes/classes.h"

typedef struct {
    Marks marks;
    uint8_t band;
    bool addressed;
    int attempt_count;
} GridCell;

typedef struct {
    ClassId id;
    int item_count;
    bool everyone;
    ItemThemes themes;
} GridColumn;

typedef struct {
    PlayerId id;
    ClassLabel name;
    int rating;
    int rated_tries;
} GridRow;

// A copy of the rows, so that the reply is rendered off the database thread.
typedef struct {
    GridColumn *columns;
    int column_count;
    GridRow *rows;
    int row_count;
    GridCell *cells; // row by row
} Grid;

void load_grid(Database *database, Request *request);
void render_grid(Request *request);
void free_grid(void *data);
