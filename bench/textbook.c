/* The benchmark's unit of time: A* and Dijkstra as a textbook has them, with a binary heap and
 * doubles. A Lua module: new(width, height, costs) gives a function search(x1, y1, x2, y2, moves).
 */
#include <lauxlib.h>
#include <lua.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    double priority, cost;
    int cell;
} entry;

typedef struct {
    double price, cost;
    int visit;
} square;

typedef struct {
    int stride, visit;
    size_t waiting;
    entry *heap;
    square squares[];
} board;

static bool is_ahead(entry a, entry b) {
    return a.priority != b.priority ? a.priority < b.priority : a.cost > b.cost;
}

static void insert(board *map, entry item) {
    size_t place = ++map->waiting;
    for (; place > 1 && is_ahead(item, map->heap[place / 2]); place /= 2)
        map->heap[place] = map->heap[place / 2];
    map->heap[place] = item;
}

static entry remove_best(board *map) {
    entry *heap = map->heap, best = heap[1], moved = heap[map->waiting--];
    size_t place = 1;
    while (2 * place <= map->waiting) {
        size_t child = 2 * place;
        if (child < map->waiting && is_ahead(heap[child + 1], heap[child])) child++;
        if (!is_ahead(heap[child], moved)) break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = moved;
    return best;
}

static void reach(board *map, int cell, double cost, double estimate) {
    map->squares[cell].visit = map->visit;
    map->squares[cell].cost = cost;
    insert(map, (entry){cost + estimate, cost, cell});
}

/* With the goal at (0, 0) it is Dijkstra's method over the whole map. */
static int search(lua_State *L) {
    static const int dx[8] = {-1, 1, 0, 0, -1, 1, -1, 1}, dy[8] = {0, 0, -1, 1, -1, -1, 1, 1};
    board *map = lua_touserdata(L, lua_upvalueindex(1));
    int goal_x = (int)lua_tonumber(L, 3), goal_y = (int)lua_tonumber(L, 4);
    int moves = (int)lua_tonumber(L, 5), stride = map->stride;
    double diagonal_extra = moves == 8 ? sqrt(2) - 1 : 1;
    map->visit++;
    map->waiting = 0;
    reach(map, (int)lua_tonumber(L, 2) * stride + (int)lua_tonumber(L, 1), 0, 0);
    while (map->waiting) {
        entry best = remove_best(map);
        const square *here = &map->squares[best.cell];
        if (best.cost > here->cost) continue;
        int x = best.cell % stride, y = best.cell / stride;
        if (x == goal_x && y == goal_y) return lua_pushnumber(L, best.cost), 1;
        for (int i = 0; i < moves; i++) {
            int down = dy[i] * stride;
            const square *there = &here[dx[i] + down];
            if (there->price == 0 || here[dx[i]].price == 0 || here[down].price == 0) continue;
            double cost = best.cost + there->price * (i < 4 ? 1 : sqrt(2));
            if (there->visit == map->visit && there->cost <= cost + 1e-9) continue;
            int across = abs(goal_x - x - dx[i]), along = abs(goal_y - y - dy[i]);
            int fewer = across < along ? across : along;
            double estimate = across + along - fewer + diagonal_extra * fewer;
            reach(map, best.cell + dx[i] + down, cost, goal_x ? estimate : 0);
        }
    }
    return 0;
}

/* `costs` is a string with a byte for each cell, row by row; 0 is a wall. */
static int new_board(lua_State *L) {
    int width = (int)luaL_checknumber(L, 1), height = (int)luaL_checknumber(L, 2);
    const char *costs = luaL_checkstring(L, 3);
    size_t cells = (size_t)(width + 2) * (size_t)(height + 2);
    board *map = lua_newuserdata(L, sizeof *map + cells * (sizeof(square) + 8 * sizeof(entry)));
    *map = (board){.stride = width + 2, .heap = (entry *)&map->squares[cells]};
    for (size_t cell = 0; cell < cells; cell++) map->squares[cell] = (square){0};
    for (int y = 1; y <= height; y++)
        for (int x = 1; x <= width; x++) map->squares[y * map->stride + x].price = *costs++;
    lua_pushcclosure(L, search, 1);
    return 1;
}

int luaopen_textbook(lua_State *L) {
    lua_pushcfunction(L, new_board);
    return 1;
}
