---@meta pathfind
-- The types of the C module, for editors that use lua-language-server. It is never run.

---@class pathfind
---@field version string
local pathfind = {}

---@alias pathfind.Tile number|string|boolean
---@alias pathfind.Cell integer[]|{ x: integer, y: integer }|pathfind.Agent|pathfind.Mover
---@alias pathfind.CellList pathfind.Cell[]|pathfind.Set|pathfind.Range
---@alias pathfind.Cost number|boolean 0.001 to 10,000; `true` is 1 and `false` is a wall
---@alias pathfind.Costs table<pathfind.Tile, pathfind.Cost>|fun(tile: pathfind.Tile): pathfind.Cost?
---@alias pathfind.Diagonal boolean|"cut"|"squeeze"
---@alias pathfind.Metric "euclidean"|"manhattan"|"chebyshev"
---@alias pathfind.Reason "outside"|"blocked"|"unreachable"|"limit"|"occupied"|"searching"
---@alias pathfind.State "idle"|"moving"|"waiting"|"arrived"|"blocked"

---@class pathfind.Layout
---@field hex? "odd-r"|"even-r"|"odd-q"|"even-q"
---@field hexSide? number
---@field isometric boolean
---@field cellSize number[] width and height
---@field origin number[] x and y

--- What a step from one tile to another costs: a number, `false` to forbid it, or nil for the usual.
---@alias pathfind.StepCosts fun(from: pathfind.Tile, to: pathfind.Tile): number|boolean|nil

---@class pathfind.LinkOptions
---@field cost? number 1 by default
---@field tile? pathfind.Tile in place of `cost`: each profile prices the link by this tile
---@field length? integer with `tile`: multiplies the tile's cost
---@field oneWay? boolean

---@class pathfind.GridOptions
---@field costs? pathfind.Costs replaces the default: `0`, `"0"` and `"."` cost 1; `1`, `"1"` and `"#"` are walls
---@field stepCosts? pathfind.StepCosts asked once for each pair of tiles
---@field fill? pathfind.Tile the tile of a grid made from a width and a height; 0 by default
---@field diagonal? pathfind.Diagonal
---@field diagonalCost? number 1 to 2; the square root of 2 by default
---@field hex? false|"odd-r"|"even-r"|"odd-q"|"even-q"
---@field hexSide? number the length of a hexagon's two axis-aligned sides
---@field isometric? boolean
---@field cellSize? number|number[] a cell's bounding box, in world units
---@field origin? number[] where the box of cell (1, 1) has its top left corner

---@class pathfind.ProfileOptions
---@field costs? pathfind.Costs overrides the grid's, tile by tile
---@field stepCosts? pathfind.StepCosts|false replaces the grid's
---@field diagonal? pathfind.Diagonal
---@field diagonalCost? number
---@field size? integer the unit covers this many cells to the right and down; up to 16
---@field ignore? ("obstacles"|"penalties"|"links"|"cuts"|"edges")[]

---@class pathfind.Exclusions
---@field avoid? pathfind.CellList cells that count as walls
---@field passOnly? pathfind.CellList cells to cross but not to stop on

---@class pathfind.RangeOptions: pathfind.Exclusions
---@field overspend? boolean any points that are left pay for one more step
---@field stopOn? pathfind.CellList entering one of these ends the turn's move

---@class pathfind.ViewOptions
---@field metric? pathfind.Metric how distances are measured

---@class pathfind.ReachOptions: pathfind.ViewOptions
---@field within? number stop at this distance from the goal
---@field beyond? number and no nearer to it than this
---@field sight? boolean|pathfind.Grid with `within`: the last cell must see the goal

---@class pathfind.FieldOptions: pathfind.ReachOptions
---@field maxCost? number cells that cost more have no way
---@field avoid? pathfind.CellList cells that count as walls
---@field offsets? number[] for each goal, what is added to the cost of going there
---@field flee? boolean|number the goals are threats to get away from; `true` is a factor of 1.2

---@class pathfind.NearbyOptions: pathfind.Exclusions, pathfind.ReachOptions
---@field goals? pathfind.CellList give only these
---@field maxCost? number end at this cost

---@class pathfind.WayOptions: pathfind.Exclusions, pathfind.ReachOptions
---@field maxCost? number give up past this cost
---@field closest? boolean if the goal cannot be had, go as near to it as can be
---@field bendCost? number added for the smallest change of direction, and in proportion for sharper ones
---@field facing? pathfind.Cell with `bendCost`: the neighbour that the unit faces at the start

---@class pathfind.PathOptions: pathfind.WayOptions, pathfind.RangeOptions
---@field movePoints? number what the unit can spend in a turn: the path then takes the fewest turns
---@field pointsLeft? number of the first turn

---@class pathfind.NearestOptions: pathfind.PathOptions
---@field offsets? number[] for each goal, what is added to the cost of going there

---@class pathfind.SearchOptions: pathfind.WayOptions
---@field algorithm? "astar"|"dijkstra"|"greedy"|"bfs"|"dfs"
---@field heuristic? "manhattan"|"euclidean"|"octile"|"chebyshev"
---@field weight? number 1 or more: the path may cost up to this many times the cheapest

---@class pathfind.TargetOptions: pathfind.WayOptions
---@field smooth? boolean|number walk at any angle, this far from walls (0.35 for `true`); for lone agents only

---@class pathfind.AgentOptions: pathfind.TargetOptions
---@field speed? number cells per unit of time; 1 by default
---@field terrainSpeed? boolean divide the speed by the cost of the ground
---@field team? integer in a crowd, an agent at rest makes way only for its own team; 0 by default

---@class pathfind.CrowdAgentOptions: pathfind.AgentOptions
---@field profile? pathfind.Grid
---@field pinned? boolean never step aside

---@class pathfind.NearOptions
---@field team? integer list only the agents of this team
---@field into? table the table to fill

--- A map, or a profile of one.
---@class pathfind.Grid
local Grid = {}

--- Makes a grid from rows of tiles, from one string (a drawing or CSV), or from a width and a height.
---@param rows string|(string|pathfind.Tile[])[]
---@param options? pathfind.GridOptions
---@return pathfind.Grid
---@overload fun(width: integer, height: integer, options?: pathfind.GridOptions): pathfind.Grid
function pathfind.grid(rows, options) end

--- The size in cells.
---@return integer width
---@return integer height
function Grid:getDimensions() end

--- The tile on a cell; nil off the map.
---@param x integer
---@param y integer
---@return pathfind.Tile?
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell): pathfind.Tile?
function Grid:get(x, y) end

--- Changes the tile on a cell.
---@param x integer
---@param y integer
---@param tile pathfind.Tile
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell, tile: pathfind.Tile)
function Grid:set(x, y, tile) end

--- Changes the tiles of a rectangle, given its top left cell.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param tile pathfind.Tile
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell, width: integer, height: integer, tile: pathfind.Tile)
function Grid:fill(x, y, width, height, tile) end

--- Changes what the listed tiles cost. On a profile, it changes them for that profile alone.
---@param costs table<pathfind.Tile, pathfind.Cost>
function Grid:setCosts(costs) end

--- Puts an obstacle on a cell, or lifts it. The tile beneath stays.
---@param x integer
---@param y integer
---@param blocked boolean
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell, blocked: boolean)
function Grid:setBlocked(x, y, blocked) end

--- Is there an obstacle on the cell?
---@param x integer
---@param y integer
---@return boolean
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell): boolean
function Grid:isBlocked(x, y) end

--- Adds to what a cell costs; 0 clears it.
---@param x integer
---@param y integer
---@param extra number
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell, extra: number)
function Grid:setPenalty(x, y, extra) end

--- The cell's penalty, or 0.
---@param x integer
---@param y integer
---@return number
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell): number
function Grid:getPenalty(x, y) end

--- What entering the cell costs; false where that cannot be done.
---@param x integer
---@param y integer
---@return number|false
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell): number|false
function Grid:getCost(x, y) end

--- Can the unit stand on the cell?
---@param x integer
---@param y integer
---@return boolean
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell): boolean
function Grid:isWalkable(x, y) end

--- The cell at a world position, on the map or not.
---@param px number
---@param py number
---@return integer x
---@return integer y
---@overload fun(self: pathfind.Grid, position: pathfind.Position|pathfind.Agent): integer, integer
function Grid:toCell(px, py) end

--- The world position of a cell's centre. It takes fractions too.
---@param x number
---@param y number
---@return number px
---@return number py
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell): number, number
function Grid:toWorld(x, y) end

--- The options that say where cells are drawn, in a new table.
---@return pathfind.Layout
function Grid:getLayout() end

--- Is there a path from the first cell to the second?
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param options? pathfind.ReachOptions
---@return boolean
---@overload fun(self: pathfind.Grid, from: pathfind.Cell, to: pathfind.Cell, options?: pathfind.ReachOptions): boolean
function Grid:isReachable(x1, y1, x2, y2, options) end

--- How far apart two cells are, as `within` measures it.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param metric? pathfind.Metric
---@return number
---@overload fun(self: pathfind.Grid, from: pathfind.Cell, to: pathfind.Cell, metric?: pathfind.Metric): number
function Grid:distance(x1, y1, x2, y2, metric) end

--- Loops over the connected areas: x and y of the first cell in reading order, and the number of cells.
---@return fun(): integer, integer, integer
function Grid:regions() end

--- Would obstacles on `cells` cover some `from`, or cut it off from every `to` that it reaches now?
---@param cells pathfind.CellList
---@param from pathfind.CellList
---@param to pathfind.CellList
---@return boolean
function Grid:wouldBlock(cells, from, to) end

--- The open cell nearest this one in a straight line.
---@param x integer
---@param y integer
---@return integer? x
---@return integer|pathfind.Reason y
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell): integer?, integer|pathfind.Reason
function Grid:nearestWalkable(x, y) end

--- Is the line between the centres clear of walls and cuts, its two end cells aside?
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@return boolean
---@overload fun(self: pathfind.Grid, from: pathfind.Cell, to: pathfind.Cell): boolean
function Grid:lineOfSight(x1, y1, x2, y2) end

--- Loops over the legal steps from a cell: x, y, cost.
---@param x integer
---@param y integer
---@return fun(): integer, integer, number
---@overload fun(self: pathfind.Grid, cell: pathfind.Cell): fun(): integer, integer, number
function Grid:neighbours(x, y) end

--- Joins two cells by one step: a portal, a stair or a ladder.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param options? pathfind.LinkOptions
---@overload fun(self: pathfind.Grid, from: pathfind.Cell, to: pathfind.Cell, options?: pathfind.LinkOptions)
function Grid:link(x1, y1, x2, y2, options) end

--- Forbids the step between two neighbours: a thin wall or a ledge.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param options? { oneWay?: boolean }
---@overload fun(self: pathfind.Grid, from: pathfind.Cell, to: pathfind.Cell, options?: { oneWay?: boolean })
function Grid:cut(x1, y1, x2, y2, options) end

--- Removes the links and cuts between two cells.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@overload fun(self: pathfind.Grid, from: pathfind.Cell, to: pathfind.Cell)
function Grid:restore(x1, y1, x2, y2) end

--- Puts a tile on the border between two cells: a river or a fence. nil clears it.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param tile pathfind.Tile?
---@overload fun(self: pathfind.Grid, one: pathfind.Cell, other: pathfind.Cell, tile: pathfind.Tile?)
function Grid:setEdge(x1, y1, x2, y2, tile) end

--- The tile on the border between two cells, if any.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@return pathfind.Tile?
---@overload fun(self: pathfind.Grid, one: pathfind.Cell, other: pathfind.Cell): pathfind.Tile?
function Grid:getEdge(x1, y1, x2, y2) end

--- Loops over the edges, once each: x1, y1, x2, y2, tile.
---@param x? integer with the other three: only those with an end in this rectangle
---@param y? integer
---@param width? integer
---@param height? integer
---@return fun(): integer, integer, integer, integer, pathfind.Tile
function Grid:edges(x, y, width, height) end

--- Loops over the links, once for each direction: x1, y1, x2, y2, cost, tile.
---@param x? integer with the other three: only those with an end in this rectangle
---@param y? integer
---@param width? integer
---@param height? integer
---@return fun(): integer, integer, integer, integer, number, pathfind.Tile?
function Grid:links(x, y, width, height) end

--- Loops over the forbidden steps: x1, y1, x2, y2.
---@param x? integer with the other three: only those with an end in this rectangle
---@param y? integer
---@param width? integer
---@param height? integer
---@return fun(): integer, integer, integer, integer
function Grid:cuts(x, y, width, height) end

--- The same map as another kind of unit sees it.
---@param options? pathfind.ProfileOptions
---@return pathfind.Grid
function Grid:profile(options) end

--- Precomputes to make searches faster: all at once, or about `maxWork` cells of it.
---@param maxWork? integer
---@return boolean done
function Grid:prepare(maxWork) end

--- The map as text, with the path on it.
---@param path? pathfind.Path
---@return string
function Grid:render(path) end

--- An independent copy of the map.
---@return pathfind.Grid
function Grid:clone() end

--- The native bytes of the map, its profiles and all that is made from them.
---@return integer
function Grid:getMemory() end

--- Frees its memory now. Later use raises.
function Grid:release() end

--- Every cell of a route, both ends included. Later edits do not change it.
---@class pathfind.Path
---@field cost number
---@field partial boolean it stops short of the goal
---@operator len: integer
local Path = {}

--- Finds a cheapest path.
---@param grid pathfind.Grid
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param options? pathfind.PathOptions
---@return pathfind.Path? path
---@return pathfind.Reason? reason
---@overload fun(grid: pathfind.Grid, from: pathfind.Cell, to: pathfind.Cell, options?: pathfind.PathOptions): pathfind.Path?, pathfind.Reason?
function pathfind.astar(grid, x1, y1, x2, y2, options) end

--- Finds the path to the cheapest of several goals, and its index among them.
---@param grid pathfind.Grid
---@param x integer
---@param y integer
---@param goals pathfind.CellList
---@param options? pathfind.NearestOptions
---@return pathfind.Path? path
---@return integer|pathfind.Reason index
---@overload fun(grid: pathfind.Grid, cell: pathfind.Cell, goals: pathfind.CellList, options?: pathfind.NearestOptions): pathfind.Path?, integer|pathfind.Reason
function pathfind.nearest(grid, x, y, goals, options) end

--- Point i, from 1; nil past the ends.
---@param i integer
---@return integer x
---@return integer y
function Path:get(i) end

--- Loops over the points: i, x, y.
---@return fun(): integer, integer, integer
function Path:points() end

--- The cost up to point i; nil past the ends.
---@param i integer
---@return number
function Path:getCost(i) end

--- Does a link lead to point i?
---@param i integer
---@return boolean
function Path:isLink(i) end

--- The tile of the link that leads to point i, if there is one.
---@param i integer
---@return pathfind.Tile?
function Path:getLink(i) end

--- The turn in which point i is reached, from 1; nil for a path without `movePoints`.
---@param i integer
---@return integer?
function Path:getTurn(i) end

--- The points as a list of tables.
---@return { x: integer, y: integer }[]
function Path:toTable() end

--- The points as x1, y1, x2, y2 and so on.
---@param into? table
---@return integer[]
function Path:toArray(into) end

--- A new path: as far as the budget goes and the unit may stop.
---@param budget number
---@return pathfind.Path
function Path:truncate(budget) end

--- A new path of its first turns, one by default. It must have been found with `movePoints`.
---@param turns? integer
---@return pathfind.Path
function Path:truncateTurns(turns) end

--- A new path of only its ends, its bends and the ends of its links.
---@return pathfind.Path
function Path:corners() end

--- A new path of waypoints at any angle.
---@param clearance? number the cells that its lines keep from walls, from 0 to 0.5; 0.35 by default
---@return pathfind.Path
function Path:smooth(clearance) end

---@alias pathfind.Position number[]|{ x: number, y: number }|pathfind.Mover in world units

---@class pathfind.RouteOptions
---@field radius? number keep this far from walls; 0 by default, and up to 8 cells
---@field within? number end at this distance from the goal
---@field beyond? number and no nearer to it than this
---@field closest? boolean if the goal cannot be had, go as near to it as can be
---@field maxCost? number give up past this cost
---@field avoid? pathfind.CellList cells that count as walls

--- Straight lines between positions, in world units. It never changes.
---@class pathfind.Route
---@field length number of its lines; a link adds nothing
---@field partial boolean it stops short of the goal
---@operator len: integer
local Route = {}

--- A way at any angle from one position to another, pulled tight round corners.
---@param grid pathfind.Grid
---@param px1 number
---@param py1 number
---@param px2 number
---@param py2 number
---@param options? pathfind.RouteOptions
---@return pathfind.Route? route
---@return pathfind.Reason? reason
---@overload fun(grid: pathfind.Grid, from: pathfind.Position, to: pathfind.Position, options?: pathfind.RouteOptions): pathfind.Route?, pathfind.Reason?
function pathfind.route(grid, px1, py1, px2, py2, options) end

--- Point i, from 1; nil past the ends.
---@param i integer
---@return number px
---@return number py
function Route:get(i) end

--- Loops over the points: i, px, py.
---@return fun(): integer, number, number
function Route:points() end

--- Does a link lead to point i?
---@param i integer
---@return boolean
function Route:isLink(i) end

--- The points as px1, py1, px2, py2 and so on.
---@param into? table
---@return number[]
function Route:toArray(into) end

--- The position at a distance along the route.
---@param distance number
---@return number px
---@return number py
function Route:getPosition(distance) end

--- Where a circle first touches something solid, the normal there and the cell; nil if it does not.
---@param px1 number
---@param py1 number
---@param px2 number
---@param py2 number
---@param radius? number
---@return number? px
---@return number py
---@return number nx
---@return number ny
---@return integer x
---@return integer y
---@overload fun(self: pathfind.Grid, from: pathfind.Position, to: pathfind.Position, radius?: number): number?, number, number, number, integer, integer
function Grid:raycast(px1, py1, px2, py2, radius) end

--- Where a circle ends after a move, sliding along walls and round corners.
---@param px number
---@param py number
---@param dx number
---@param dy number
---@param radius number
---@return number px
---@return number py
---@overload fun(self: pathfind.Grid, from: pathfind.Position, move: number[], radius: number): number, number
function Grid:slide(px, py, dx, dy, radius) end

--- A search to spread over frames, or to watch.
---@class pathfind.Search
---@field expanded integer the nodes expanded so far
local Search = {}

--- Starts a search that `step` carries out.
---@param grid pathfind.Grid
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param options? pathfind.SearchOptions
---@return pathfind.Search
---@overload fun(grid: pathfind.Grid, from: pathfind.Cell, to: pathfind.Cell, options?: pathfind.SearchOptions): pathfind.Search
function pathfind.search(grid, x1, y1, x2, y2, options) end

--- Expands up to n nodes; all of them, without n.
---@param n? integer
---@return "searching"|"found"|"failed"
function Search:step(n) end

--- The path, once it is found.
---@return pathfind.Path? path
---@return pathfind.Reason? reason
function Search:getPath() end

--- Loops over the explored tree: x, y, parentX, parentY.
---@return fun(): integer, integer, integer, integer
function Search:edges() end

--- What the search knows of a cell; nil if it has not seen it.
---@param x integer
---@param y integer
---@return number? g
---@return number h
---@return "open"|"closed" state
---@overload fun(self: pathfind.Search, cell: pathfind.Cell): number?, number, "open"|"closed"
function Search:getNode(x, y) end

--- Frees its memory now. Later use raises.
function Search:release() end

--- The cheapest way from every cell to the nearest goal. It follows edits.
---@class pathfind.Field
local Field = {}

--- Makes a flow field.
---@param grid pathfind.Grid
---@param goals pathfind.CellList
---@param options? pathfind.FieldOptions
---@return pathfind.Field
function pathfind.field(grid, goals, options) end

--- The cost from a cell to the nearest goal; nil where there is no way.
---@param x integer
---@param y integer
---@return number?
---@overload fun(self: pathfind.Field, cell: pathfind.Cell): number?
function Field:getCost(x, y) end

--- The cell to step to; nil on a goal, and where there is no way.
---@param x integer
---@param y integer
---@return integer? x
---@return integer y
---@overload fun(self: pathfind.Field, cell: pathfind.Cell): integer?, integer
function Field:next(x, y) end

--- Which way to go from a position in world units: of length 1, 0, 0 on a goal, or nil.
---@param px number
---@param py number
---@param radius? number
---@return number? dx
---@return number dy
---@overload fun(self: pathfind.Field, position: pathfind.Position, radius?: number): number?, number
function Field:getDirection(px, py, radius) end

--- The path from a cell to the nearest goal.
---@param x integer
---@param y integer
---@return pathfind.Path? path
---@return pathfind.Reason? reason
---@overload fun(self: pathfind.Field, cell: pathfind.Cell): pathfind.Path?, pathfind.Reason?
function Field:getPath(x, y) end

--- The index of the goal that a cell leads to; nil where there is no way.
---@param x integer
---@param y integer
---@return integer?
---@overload fun(self: pathfind.Field, cell: pathfind.Cell): integer?
function Field:getGoal(x, y) end

--- Replaces the goals and their offsets.
---@param goals pathfind.CellList
---@param offsets? number[]
function Field:setGoals(goals, offsets) end

--- Frees its memory now. Later use raises.
function Field:release() end

--- The cells where a unit can end its move. Later edits do not change it.
---@class pathfind.Range
---@operator len: integer
local Range = {}

--- Finds where a unit can go for `budget` or less.
---@param grid pathfind.Grid
---@param x integer
---@param y integer
---@param budget number
---@param options? pathfind.RangeOptions
---@return pathfind.Range? range
---@return pathfind.Reason? reason
---@overload fun(grid: pathfind.Grid, cell: pathfind.Cell, budget: number, options?: pathfind.RangeOptions): pathfind.Range?, pathfind.Reason?
function pathfind.range(grid, x, y, budget, options) end

--- Loops over the cells, cheapest first: x, y, cost.
---@return fun(): integer, integer, number
function Range:cells() end

--- Can the unit end its move on the cell?
---@param x integer
---@param y integer
---@return boolean
---@overload fun(self: pathfind.Range, cell: pathfind.Cell): boolean
function Range:has(x, y) end

--- The cost of moving to a cell; nil outside the range.
---@param x integer
---@param y integer
---@return number?
---@overload fun(self: pathfind.Range, cell: pathfind.Cell): number?
function Range:getCost(x, y) end

--- The path from the start to a cell of the range.
---@param x integer
---@param y integer
---@return pathfind.Path? path
---@return pathfind.Reason? reason
---@overload fun(self: pathfind.Range, cell: pathfind.Cell): pathfind.Path?, pathfind.Reason?
function Range:getPath(x, y) end

--- Frees its memory now. Later use raises.
function Range:release() end

--- A set of cells of one map. It goes wherever a cell list does.
---@class pathfind.Set
---@operator len: integer
local Set = {}

--- Makes a set of cells.
---@param grid pathfind.Grid
---@param cells? pathfind.CellList
---@return pathfind.Set
function pathfind.cells(grid, cells) end

--- The set of cells in view from a cell, with the walls round them.
---@param grid pathfind.Grid
---@param x integer
---@param y integer
---@param radius number
---@param options? pathfind.ViewOptions
---@return pathfind.Set
---@overload fun(grid: pathfind.Grid, cell: pathfind.Cell, radius: number, options?: pathfind.ViewOptions): pathfind.Set
function pathfind.view(grid, x, y, radius, options) end

--- Loops over the reachable cells or goals, cheapest first: x, y, cost, and a goal's index.
---@param grid pathfind.Grid
---@param x integer
---@param y integer
---@param options? pathfind.NearbyOptions
---@return fun(): integer, integer, number, integer?
---@overload fun(grid: pathfind.Grid, cell: pathfind.Cell, options?: pathfind.NearbyOptions): fun(): integer, integer, number, integer?
function pathfind.nearby(grid, x, y, options) end

--- Adds a cell of the map, unless the set has it.
---@param x integer
---@param y integer
---@overload fun(self: pathfind.Set, cell: pathfind.Cell)
function Set:add(x, y) end

--- Removes a cell, if the set has it. The last cell takes its index.
---@param x integer
---@param y integer
---@overload fun(self: pathfind.Set, cell: pathfind.Cell)
function Set:remove(x, y) end

--- Is the cell in the set?
---@param x integer
---@param y integer
---@return boolean
---@overload fun(self: pathfind.Set, cell: pathfind.Cell): boolean
function Set:has(x, y) end

--- Adds each of some cells.
---@param cells pathfind.CellList
function Set:addAll(cells) end

--- Removes each of some cells.
---@param cells pathfind.CellList
function Set:removeAll(cells) end

--- Removes all cells.
function Set:clear() end

--- The cell with an index from 1 to `#set`; nil for others.
---@param i integer
---@return integer? x
---@return integer y
function Set:get(i) end

--- Loops over the cells that the set has now: x, y. The loop may change the set.
---@return fun(): integer, integer
function Set:cells() end

--- Frees its memory now. Later use raises.
function Set:release() end

--- A unit that walks, alone or in a crowd, and finds a new way when the map changes.
---@class pathfind.Agent
---@field x number in cells, fractional between them; read-only
---@field y number
---@field speed number
---@field data any the game's own
---@field state pathfind.State read-only
---@field partial boolean it is heading for, or has stopped at, a stand-in for its target
---@field pinned boolean in a crowd: it never steps aside
---@field team integer in a crowd: at rest, it makes way only for its own team
---@field plans integer how many searches it has run
local Agent = {}

--- Makes an agent that takes no notice of others. Off the map, it returns `nil, "outside"`.
---@param grid pathfind.Grid
---@param x integer
---@param y integer
---@param options? pathfind.AgentOptions
---@return pathfind.Agent
---@overload fun(grid: pathfind.Grid, cell: pathfind.Cell, options?: pathfind.AgentOptions): pathfind.Agent
function pathfind.agent(grid, x, y, options) end

--- Sends it to a cell, along a field or a path, or after another agent.
---@param x integer
---@param y integer
---@param options? pathfind.TargetOptions
---@return boolean? ok
---@return pathfind.Reason? reason
---@overload fun(self: pathfind.Agent, target: pathfind.Cell|pathfind.Field|pathfind.Path, options?: pathfind.TargetOptions): boolean?, pathfind.Reason?
function Agent:setTarget(x, y, options) end

--- Moves it by `speed * dt`; `dt` is 1 by default.
---@param dt? number
---@return pathfind.State state
---@return boolean changed
function Agent:update(dt) end

--- Moves it by exactly one step.
---@return pathfind.State state
---@return boolean changed
function Agent:step() end

--- The nearer end of the step that it is on.
---@return integer x
---@return integer y
function Agent:getCell() end

--- Its centre, in world units.
---@return number px
---@return number py
function Agent:getWorldPosition() end

--- The way it is heading, scaled so that the larger part is 1; 0, 0 at rest.
---@return number dx
---@return number dy
function Agent:getDirection() end

--- What it was last sent to, if anything.
---@return integer|pathfind.Field|pathfind.Agent|pathfind.Path|nil x
---@return integer? y
function Agent:getTarget() end

--- The way ahead, if any.
---@return pathfind.Path?
function Agent:getPath() end

--- The link that it is taking, if any.
---@return integer? x1
---@return integer? y1
---@return integer? x2
---@return integer? y2
---@return number? progress from 0 to 1
---@return pathfind.Tile? tile
function Agent:getLink() end

--- Drops its target.
function Agent:stop() end

--- Puts it on a cell at once. It keeps its target.
---@param x integer
---@param y integer
---@return boolean? ok
---@return pathfind.Reason? reason
---@overload fun(self: pathfind.Agent, cell: pathfind.Cell): boolean?, pathfind.Reason?
function Agent:teleport(x, y) end

--- Frees its memory now. Later use raises.
function Agent:release() end

--- Agents that share a map and never collide.
---@class pathfind.Crowd
---@operator len: integer
local Crowd = {}

--- Makes an empty crowd.
---@param grid pathfind.Grid
---@return pathfind.Crowd
function pathfind.crowd(grid) end

--- Adds an agent.
---@param x integer
---@param y integer
---@param options? pathfind.CrowdAgentOptions
---@return pathfind.Agent? agent
---@return pathfind.Reason? reason
---@overload fun(self: pathfind.Crowd, cell: pathfind.Cell, options?: pathfind.CrowdAgentOptions): pathfind.Agent?, pathfind.Reason?
function Crowd:agent(x, y, options) end

--- Takes an agent out, which leaves it alone and idle.
---@param agent pathfind.Agent
function Crowd:remove(agent) end

--- Moves every agent; `dt` is 1 by default.
---@param dt? number
function Crowd:update(dt) end

--- Moves every agent by one step at most.
function Crowd:step() end

--- Loops over the agents.
---@return fun(): pathfind.Agent
function Crowd:agents() end

--- The agent on a cell, if any.
---@param x integer
---@param y integer
---@return pathfind.Agent?
---@overload fun(self: pathfind.Crowd, cell: pathfind.Cell): pathfind.Agent?
function Crowd:at(x, y) end

--- The agents within a distance of a position in cells, nearest first.
---@param x number
---@param y number
---@param distance number
---@param options? pathfind.NearOptions
---@return pathfind.Agent[]
---@overload fun(self: pathfind.Crowd, cell: pathfind.Cell, distance: number, options?: pathfind.NearOptions): pathfind.Agent[]
function Crowd:near(x, y, distance, options) end

--- Sends a group to cells of their own round a target, in about the arrangement that they have.
---@param agents pathfind.Agent[]
---@param x integer
---@param y integer
---@param options? pathfind.TargetOptions
---@return boolean? ok
---@return pathfind.Reason? reason
---@overload fun(self: pathfind.Crowd, agents: pathfind.Agent[], cell: pathfind.Cell, options?: pathfind.TargetOptions): boolean?, pathfind.Reason?
function Crowd:send(agents, x, y, options) end

--- The positions as x1, y1, x2, y2 and so on, in the order of `agents`.
---@param into? table
---@return number[]
function Crowd:getWorldPositions(into) end

--- Frees its memory now. Later use raises.
function Crowd:release() end

---@class pathfind.MoverTargetOptions
---@field closest? boolean where there is no way, go as near as it can
---@field within? number stop this far from the target, or from a mover's rim
---@field beyond? number and back off from any nearer than this
---@field sight? boolean|pathfind.Grid with `within`: and in sight of it

---@class pathfind.MoverOptions: pathfind.MoverTargetOptions
---@field radius? number up to 8 cells; 0.4 of a cell by default
---@field speed? number one cell by default
---@field terrainSpeed? boolean divide the speed by the cost of the ground
---@field acceleration? number the most that its own velocity changes in a unit of time
---@field mass? number in a swarm: the heavier is pushed less
---@field team? integer
---@field pinned? boolean

---@class pathfind.SwarmMoverOptions: pathfind.MoverOptions
---@field profile? pathfind.Grid

--- A circle that goes anywhere. All its lengths are in world units.
---@class pathfind.Mover
---@field x number
---@field y number
---@field radius number
---@field speed number
---@field data any
---@field state pathfind.State
---@field partial boolean it is heading for, or has stopped at, a stand-in for its target
---@field pinned boolean in a swarm: at rest, it makes way for nobody
---@field team integer in a swarm: at rest, it makes way only for its own team
---@field plans integer how many searches it has run
local Mover = {}

--- Makes a mover that takes no notice of others. Off the map, it returns `nil, "outside"`.
---@param grid pathfind.Grid
---@param px number
---@param py number
---@param options? pathfind.MoverOptions
---@return pathfind.Mover
---@overload fun(grid: pathfind.Grid, at: pathfind.Position, options?: pathfind.MoverOptions): pathfind.Mover
function pathfind.mover(grid, px, py, options) end

--- Sends it to a position, along a field, or after another mover.
---@param px number
---@param py number
---@param options? pathfind.MoverTargetOptions
---@return boolean? ok
---@return pathfind.Reason? reason
---@overload fun(self: pathfind.Mover, target: pathfind.Position|pathfind.Field, options?: pathfind.MoverTargetOptions): boolean?, pathfind.Reason?
function Mover:setTarget(px, py, options) end

--- Moves it for the time `dt`, which is 1 by default.
---@param dt? number
---@return pathfind.State state
---@return boolean changed
function Mover:update(dt) end

--- Drops its target.
function Mover:stop() end

--- Puts it somewhere at once. It keeps its target.
---@param px number
---@param py number
---@return boolean? ok
---@return pathfind.Reason? reason
---@overload fun(self: pathfind.Mover, at: pathfind.Position): boolean?, pathfind.Reason?
function Mover:setPosition(px, py) end

--- Knocks it that far, over `time` or else in the next update.
---@param dx number
---@param dy number
---@param time? number
function Mover:push(dx, dy, time) end

--- The cell under its centre.
---@return integer x
---@return integer y
function Mover:getCell() end

--- Its centre.
---@return number px
---@return number py
function Mover:getWorldPosition() end

--- Its velocity in the last update.
---@return number dx
---@return number dy
function Mover:getVelocity() end

--- What it was last sent to, if anything.
---@return number|pathfind.Field|pathfind.Mover|nil px
---@return number? py
function Mover:getTarget() end

--- The way ahead, if any.
---@return pathfind.Route?
function Mover:getRoute() end

--- The cells of the link that it is taking, if any.
---@return integer? x1
---@return integer? y1
---@return integer? x2
---@return integer? y2
---@return number? progress from 0 to 1
---@return pathfind.Tile? tile
function Mover:getLink() end

--- Frees its memory now. Later use raises.
function Mover:release() end

--- Movers that share a map and keep out of each other's way.
---@class pathfind.Swarm
---@operator len: integer
local Swarm = {}

--- Makes an empty swarm.
---@param grid pathfind.Grid
---@return pathfind.Swarm
function pathfind.swarm(grid) end

--- Adds a mover, even on top of another. Off the map, it returns `nil, "outside"`.
---@param px number
---@param py number
---@param options? pathfind.SwarmMoverOptions
---@return pathfind.Mover
---@overload fun(self: pathfind.Swarm, at: pathfind.Position, options?: pathfind.SwarmMoverOptions): pathfind.Mover
function Swarm:mover(px, py, options) end

--- Takes a mover out, which leaves it alone and idle.
---@param mover pathfind.Mover
function Swarm:remove(mover) end

--- Moves every mover; `dt` is 1 by default.
---@param dt? number
function Swarm:update(dt) end

--- Loops over the movers.
---@return fun(): pathfind.Mover
function Swarm:movers() end

--- The movers whose centres are within a distance of a position, nearest first.
---@param px number
---@param py number
---@param distance number
---@param options? pathfind.NearOptions
---@return pathfind.Mover[]
---@overload fun(self: pathfind.Swarm, at: pathfind.Position, distance: number, options?: pathfind.NearOptions): pathfind.Mover[]
function Swarm:near(px, py, distance, options) end

--- Sends a group to positions of their own round a target, in about the arrangement that they have.
---@param movers pathfind.Mover[]
---@param px number
---@param py number
---@param options? pathfind.MoverTargetOptions
---@return boolean? ok
---@return pathfind.Reason? reason
---@overload fun(self: pathfind.Swarm, movers: pathfind.Mover[], at: pathfind.Position, options?: pathfind.MoverTargetOptions): boolean?, pathfind.Reason?
function Swarm:send(movers, px, py, options) end

--- The positions as x1, y1, x2, y2 and so on, in the order of `movers`.
---@param into? table
---@return number[]
function Swarm:getWorldPositions(into) end

--- Frees its memory now. Later use raises.
function Swarm:release() end

---@alias pathfind.Object pathfind.Grid|pathfind.Path|pathfind.Route|pathfind.Search|pathfind.Field|pathfind.Range|pathfind.Set|pathfind.Agent|pathfind.Crowd|pathfind.Mover|pathfind.Swarm

--- Saves objects with all that they need, and changes nothing.
---@param objects table<string|number, pathfind.Object>
---@return string bytes
---@return any[] values the game's functions and `data` tables, which a string cannot hold
function pathfind.save(objects) end

--- New objects under the keys that were saved. They carry on exactly as the saved ones do.
---@param bytes string
---@param values? any[]
---@return table<string|number, any>
function pathfind.load(bytes, values) end

return pathfind
