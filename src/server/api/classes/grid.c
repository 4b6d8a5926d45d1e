#include "server/api/classes/grid.h"

#include <stdlib.h>
#include <string.h>

void free_grid(void *data) {
    Grid *grid = data;
    free(grid->columns);
    free(grid->rows);
    free(grid->cells);
}

static int get_index(const json_t *indexes, const char *id) {
    const json_t *index = json_object_get(indexes, id);
    return index ? (int)json_integer_value(index) : -1;
}

// `indexes` maps the ids of pupils and of assignments, which differ in length, to their indexes.
static void load_cells(Database *database, const char *class_id, const json_t *indexes,
                       Grid *grid) {
    // Most assignments are for everyone, and an untouched row of theirs says nothing.
    Rows results = SELECT(database,
                          "SELECT r.assignment, r.pupil, r.band, r.marks, r.attempts"
                          " FROM assignments a JOIN assignment_results r"
                          " ON r.class = a.class AND r.assignment = a.id"
                          " WHERE a.class = $1 AND (r.attempts > 0 OR a.everyone = 0)",
                          TEXT(class_id));
    for (int i = 0; i < results.count; i++) {
        Row row = results.at[i];
        int pupil = get_index(indexes, row_text(row, "pupil"));
        int column = get_index(indexes, row_text(row, "assignment"));
        if (pupil >= 0 && column >= 0)
            grid->cells[pupil * grid->column_count + column] = (GridCell){
                marks_read(row_text(row, "marks"), grid->columns[column].item_count),
                (uint8_t)row_number(row, "band"), true, (int)row_number(row, "attempts")};
    }
}

void load_grid(Database *database, Request *request) {
    Grid *grid = request->data;
    ClassAccess access;
    if (!authorize_class(database, request, FOR_TEACHER, &access))
        return;
    Rows assignments = SELECT(database,
                              "SELECT id, item_count, everyone, themes FROM assignments"
                              " WHERE class = $1 AND kind = 'homework' ORDER BY due, created, id",
                              TEXT(access.id.text));
    Rows pupils =
        SELECT(database,
               "SELECT id, name, rating, rated_tries FROM pupils WHERE class = $1 ORDER BY ordinal",
               TEXT(access.id.text));
    *grid = (Grid){calloc((size_t)assignments.count + 1, sizeof(GridColumn)), assignments.count,
                   calloc((size_t)pupils.count + 1, sizeof(GridRow)), pupils.count,
                   calloc((size_t)assignments.count * (size_t)pupils.count + 1, sizeof(GridCell))};
    if (!grid->columns || !grid->rows || !grid->cells) {
        REJECT(&request->error, "no-memory");
        return;
    }
    json_t *indexes = json_object();
    for (int i = 0; i < assignments.count; i++) {
        Row row = assignments.at[i];
        GridColumn *column = &grid->columns[i];
        (void)snprintf(column->id.text, sizeof column->id.text, "%s", row_text(row, "id"));
        column->item_count = (int)row_number(row, "item_count");
        column->everyone = row_number(row, "everyone");
        item_themes_read(row_text(row, "themes"), &column->themes);
        json_object_set_new(indexes, column->id.text, json_integer(i));
    }
    for (int i = 0; i < pupils.count; i++) {
        Row row = pupils.at[i];
        GridRow *pupil = &grid->rows[i];
        (void)snprintf(pupil->id.text, sizeof pupil->id.text, "%s", row_text(row, "id"));
        (void)snprintf(pupil->name.text, sizeof pupil->name.text, "%s", row_text(row, "name"));
        pupil->rating = (int)row_number(row, "rating");
        pupil->rated_tries = (int)row_number(row, "rated_tries");
        json_object_set_new(indexes, pupil->id.text, json_integer(i));
    }
    load_cells(database, access.id.text, indexes, grid);
    json_decref(indexes);
}

static void write_themes(JsonWriter *json, const ThemeRecord records[THEME_COUNT]) {
    json_open_array(json, "themes");
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        if (!records[theme].tries)
            continue;
        int percent = get_clean_percent(records[theme]);
        json_open_object(json, NULL);
        json_write_string(json, "theme", theme_name((Theme)theme));
        json_write_number(json, "tries", records[theme].tries);
        json_write_number(json, "clean", records[theme].clean);
        if (percent < 0)
            json_write_null(json, "percent");
        else
            json_write_number(json, "percent", percent);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_row(JsonWriter *json, const Grid *grid, int index,
                      ThemeRecord class_themes[THEME_COUNT]) {
    const GridRow *pupil = &grid->rows[index];
    MarkTotals totals = {0};
    ThemeRecord themes[THEME_COUNT] = {0};
    int attempt_count = 0;
    json_open_object(json, NULL);
    json_write_string(json, "id", pupil->id.text);
    json_write_string(json, "name", pupil->name.text);
    json_open_array(json, "marks");
    for (int i = 0; i < grid->column_count; i++) {
        const GridColumn *column = &grid->columns[i];
        const GridCell *cell = &grid->cells[index * grid->column_count + i];
        if (!cell->addressed && !column->everyone) {
            json_write_null(json, NULL);
            continue;
        }
        Marks marks = cell->addressed ? cell->marks : marks_read(NULL, column->item_count);
        json_write_string(json, NULL, marks.text);
        totals_add_marks(&totals, &marks);
        themes_add_marks(themes, &column->themes, cell->band, &marks);
        attempt_count += cell->attempt_count;
    }
    json_close_array(json);
    json_write_number(json, "attempts", attempt_count);
    json_write_number(json, "assigned", totals.assigned);
    json_write_number(json, "finished", totals.finished);
    json_write_number(json, "solved", totals.solved);
    json_write_number(json, "clean", totals.clean);
    json_write_number(json, "shown", totals.shown);
    if (pupil->rated_tries < MIN_TRIES_FOR_RATING)
        json_write_null(json, "rating");
    else
        json_write_number(json, "rating", pupil->rating);
    write_themes(json, themes);
    json_close_object(json);
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        class_themes[theme].tries += themes[theme].tries;
        class_themes[theme].clean += themes[theme].clean;
    }
}

void render_grid(Request *request) {
    const Grid *grid = request->data;
    ThemeRecord class_themes[THEME_COUNT] = {0};
    Text text = {0};
    JsonWriter json = {&text};
    json_open_object(&json, NULL);
    json_open_array(&json, "assignments");
    for (int i = 0; i < grid->column_count; i++)
        json_write_string(&json, NULL, grid->columns[i].id.text);
    json_close_array(&json);
    json_open_array(&json, "pupils");
    for (int i = 0; i < grid->row_count; i++)
        write_row(&json, grid, i, class_themes);
    json_close_array(&json);
    write_themes(&json, class_themes);
    json_close_object(&json);
    reply_json_text(request, 200, &text);
}
