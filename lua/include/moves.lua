-- The arithmetic of counters. Nothing here writes: `moves.try` says what a list of moves would do.

local pack, unpack_fields = struct.pack, struct.unpack

local LEVELS = '>I4I4I4I4I4I6i6I2I7'
local MOVE = '>I2c0BBddddd'
local MOVEMENT = '>I2c0Bi8i8i8i8I7'
local FAULT = '>I2c0B'
local MAX_UNITS = 1000000000
local EMPTY = pack(LEVELS, 0, 0, 0, 0, 0, 0, 0, 0, 0)

local GUARD = { NONE = 0, STOCK = 1, UNPROMISED = 2, FORCED = 3, LIMIT = 4, FLOW = 5 }
local EFFECT = { APPLIED = 0, UNCHANGED = 1, SKIPPED = 2 }
local FAULTS = { SHORT = 0, OVERFULL = 1, COUNT_CONFLICT = 2, BLIND_COUNT = 3, STALE_FLOW = 4 }

local function clamp(units)
  return units < 0 and 0 or units > MAX_UNITS and MAX_UNITS or units
end

-- Each action changes `cell` and returns a fault, or nil with whether it was skipped and when it occurred.
-- A time of 0 and a figure of -1 mean "not given".

local function shift(cell, now, guard, on_hand, held, committed, limit, occurred_at)
  if occurred_at > now then
    occurred_at = 0 -- Only this clock can tell: a node's estimate of it lags when the node is busy.
  end
  local skipped = occurred_at > 0 and occurred_at < cell.counted_at
  if skipped then
    on_hand = 0
  end
  local promised, taken = cell.held + cell.committed, held + committed
  if guard == GUARD.STOCK then
    taken = taken - limit -- For this guard, the units that are the taker's already.
    if (taken > 0 and cell.on_hand - promised - cell.safety_stock < taken)
      or (committed > 0 and cell.on_hand - cell.committed < committed) then
      return FAULTS.SHORT
    end
  elseif guard == GUARD.LIMIT then
    if cell.on_hand + on_hand + promised + taken > limit then
      return FAULTS.SHORT
    end
  elseif guard == GUARD.FLOW then
    if cell.flow ~= limit then
      return FAULTS.STALE_FLOW
    end
  elseif guard ~= GUARD.NONE then
    if cell.on_hand + on_hand > MAX_UNITS then
      return FAULTS.OVERFULL
    elseif guard == GUARD.UNPROMISED and on_hand < 0 and cell.on_hand + on_hand < promised then
      return FAULTS.SHORT
    end
    on_hand = math.max(on_hand, -cell.on_hand)
  end
  cell.on_hand = clamp(cell.on_hand + on_hand)
  cell.held = clamp(cell.held + held)
  cell.committed = clamp(cell.committed + committed)
  cell.flow = cell.flow + on_hand
  if occurred_at > 0 and on_hand ~= 0 then
    cell.backdated = (cell.backdated + 1) % 65536
  end
  return nil, skipped, occurred_at > 0 and occurred_at or now
end

local function count(cell, now, _, counted, expected, flow_then, backdated, counted_at)
  if cell.version > 0 then
    if expected < 0 and counted_at == 0 then
      return FAULTS.BLIND_COUNT
    elseif expected >= 0 and expected ~= cell.on_hand then
      return FAULTS.COUNT_CONFLICT
    end
  end
  if counted_at == 0 then
    cell.on_hand, cell.counted_at = counted, math.max(now, cell.counted_at)
    return nil, false, now
  elseif counted_at <= cell.counted_at then
    return nil, true, counted_at
  elseif backdated ~= cell.backdated then
    return FAULTS.STALE_FLOW
  end
  cell.on_hand, cell.counted_at = clamp(counted + cell.flow - flow_then), counted_at
  return nil, false, counted_at
end

local function configure(cell, now, _, safety_stock, unit_cost)
  cell.safety_stock = safety_stock >= 0 and safety_stock or cell.safety_stock
  cell.unit_cost = unit_cost >= 0 and unit_cost or cell.unit_cost
  return nil, false, now
end

local function drain(cell, now)
  cell.on_hand = cell.held
  return nil, false, now
end

local ACTIONS = { [0] = shift, count, configure, drain }
local cell = {}

-- Returns a fault, or nil with the counter's new levels and the movement.
local function try_one(key, levels, now, action, guard, a, b, c, d, time)
  local on_hand, held, committed, safety_stock, unit_cost, version, flow
  on_hand, held, committed, safety_stock, unit_cost, version, flow, cell.backdated, cell.counted_at =
    unpack_fields(LEVELS, levels)
  cell.on_hand, cell.held, cell.committed, cell.safety_stock, cell.unit_cost, cell.version, cell.flow =
    on_hand, held, committed, safety_stock, unit_cost, version, flow

  local fault, skipped, occurred_at = ACTIONS[action](cell, now, guard, a, b, c, d, time)
  if fault then
    return pack(FAULT, #key, key, fault) .. levels
  end
  local effect = skipped and EFFECT.SKIPPED or EFFECT.UNCHANGED
  if version == 0 or cell.on_hand ~= on_hand or cell.held ~= held or cell.committed ~= committed
    or cell.safety_stock ~= safety_stock or cell.unit_cost ~= unit_cost or cell.flow ~= flow then
    effect, version = EFFECT.APPLIED, version + 1
  end
  levels = pack(LEVELS, cell.on_hand, cell.held, cell.committed, cell.safety_stock, cell.unit_cost,
    version, cell.flow, cell.backdated, cell.counted_at)
  return nil, levels, pack(MOVEMENT, #key, key, effect, cell.on_hand - on_hand, cell.held - held,
    cell.committed - committed, cell.flow - flow, occurred_at) .. levels
end

local moves = {}

-- Returns every fault, or nil with the new levels by counter and the movements. `read` gives a counter's levels.
function moves.try(list, read, now)
  local changed, movements, at, faults = {}, {}, 1, nil
  while at <= #list do
    local key, action, guard, a, b, c, d, time
    key, action, guard, a, b, c, d, time, at = unpack_fields(MOVE, list, at)
    local fault, levels, movement =
      try_one(key, changed[key] or read(key) or EMPTY, now, action, guard, a, b, c, d, time)
    if fault then
      faults = faults or {}
      faults[#faults + 1] = fault
    else
      changed[key], movements[#movements + 1] = levels, movement
    end
  end
  if faults then
    return table.concat(faults)
  end
  return nil, changed, table.concat(movements)
end

return moves
