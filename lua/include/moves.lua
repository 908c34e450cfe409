-- The arithmetic of counters. Nothing here writes to Redis. crates/journal/src/guards.rs is its twin, which works out
-- each movement again from the journal, so the two must agree exactly.

local pack, unpack_fields = struct.pack, struct.unpack

-- A counter is its levels, then its overdraft's units and time, the time of its newest removal, and the units that it
-- owes to waiting orders, has set aside for them, and protects for channels. Those last three are left off
-- while all are 0, which keeps a plain counter within one of the allocator's 64-byte blocks.
local LEVELS, REST, OWING = '>I4I4I4I4I4I6i6I2I7', '>I4I7I7', '>I4I4I4'
local PLAIN = LEVELS .. REST
local COUNTER = PLAIN .. OWING
local SUMMED_COUNTER = '>I4I4I4I4c4I6i6c20I7' -- The same, with what no sum changes left packed.
local COUNTED_COUNTER = '>I4I4I4I4c4I6c8I7c11c7' -- And with what a count leaves alone, or clears.
local MOVE = '>I4BBddddd'
local SUM = '>i4i4i4i4i4i4i4i4i4i4B'
local FAULT = '>I4B'
local MAX_UNITS = 1000000000
local EMPTY, NOTHING_OWED = pack(PLAIN, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), pack(OWING, 0, 0, 0)
local NO_OVERDRAFT = pack('>I4I7', 0, 0)
local LEVELS_BYTES, PLAIN_BYTES = struct.size(LEVELS), #EMPTY

local GUARD = { NONE = 0, STOCK = 1, UNPROMISED = 2, FORCED = 3, LIMIT = 4, FLOW = 5, SET_ASIDE = 6, ON_HAND = 7 }
local FAULTS = { SHORT = 0, OVERFULL = 1, COUNT_CONFLICT = 2, BLIND_COUNT = 3, STALE_FLOW = 4 }

local function clamp(units)
  return units < 0 and 0 or units > MAX_UNITS and MAX_UNITS or units
end

-- Sets `on_hand`. What a figure below zero lacks is added to the overdraft.
local function shelve(cell, figure)
  cell.on_hand = clamp(figure)
  if figure < 0 then
    cell.overdraft, cell.overdraft_until = clamp(cell.overdraft - figure), cell.removed_at
  end
end

-- The part of a receipt that makes up the overdraft, which it takes off that.
local function make_up(cell, units, occurred_at)
  local made_up = occurred_at > 0 and occurred_at <= cell.overdraft_until and math.min(units, cell.overdraft) or 0
  cell.overdraft = cell.overdraft - made_up
  if cell.overdraft == 0 then
    cell.overdraft_until = 0
  end
  return made_up
end

-- Each action changes `cell`, or returns a fault. A time of 0 and a figure of -1 mean "not given".

local function shift(cell, now, guard, on_hand, held, committed, limit, occurred_at)
  if occurred_at > now then
    occurred_at = 0 -- A time in the future means now. That is judged here, as a busy node's idea of this clock lags.
  end
  if occurred_at > 0 and occurred_at < cell.counted_at then
    on_hand = 0 -- The count includes it.
  end
  local promised, taken = cell.held + cell.committed, held + committed
  if guard == GUARD.STOCK then
    taken = taken - limit -- For this guard, the units that are the taker's already.
    local protected = cell.own_protected >= taken and 0 or cell.protected
    if (taken > 0 and cell.on_hand - promised - cell.safety_stock - protected < taken)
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
  elseif guard == GUARD.SET_ASIDE then
    if cell.set_aside < taken then
      return FAULTS.SHORT
    end
  elseif guard == GUARD.ON_HAND then
    if cell.on_hand + on_hand < 0 then
      return FAULTS.SHORT
    end
  elseif guard ~= GUARD.NONE then
    if cell.on_hand + on_hand > MAX_UNITS then
      return FAULTS.OVERFULL
    elseif guard == GUARD.UNPROMISED and on_hand < 0 and cell.on_hand + on_hand < promised then
      return FAULTS.SHORT
    end
  end
  local is_write_off = guard == GUARD.FORCED and on_hand < 0 and committed < 0
  if on_hand < 0 then
    cell.removed_at = math.max(cell.removed_at, occurred_at > 0 and occurred_at or now)
  end
  cell.held = clamp(cell.held + held)
  cell.committed = clamp(cell.committed + committed)
  if is_write_off then
    shelve(cell, cell.on_hand - math.min(-on_hand, clamp(cell.on_hand - cell.held + cell.set_aside - cell.committed)))
  else
    shelve(cell, cell.on_hand + on_hand - (on_hand > 0 and make_up(cell, on_hand, occurred_at) or 0))
  end
  cell.flow = cell.flow + on_hand
  if is_write_off or (occurred_at > 0 and on_hand ~= 0) then
    cell.backdated = (cell.backdated + 1) % 65536
  end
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
    counted_at, flow_then = math.max(now, cell.counted_at), cell.flow
  elseif counted_at <= cell.counted_at then
    return
  elseif backdated ~= cell.backdated or (cell.version == 0 and flow_then ~= 0) then -- Or it has been deleted since.
    return FAULTS.STALE_FLOW
  end
  cell.counted_at, cell.overdraft, cell.overdraft_until = counted_at, 0, 0
  shelve(cell, counted + cell.flow - flow_then)
end

local function configure(cell, _, _, safety_stock, unit_cost)
  cell.safety_stock = safety_stock >= 0 and safety_stock or cell.safety_stock
  cell.unit_cost = unit_cost >= 0 and unit_cost or cell.unit_cost
end

local function drain(cell)
  cell.on_hand = cell.held
end

-- Holds as much of what the cell owes as it has free. Of the units that `were_free`, it leaves those that are
-- protected.
local function set_aside(cell, were_free)
  local before, kept = cell.set_aside, math.min(were_free, cell.protected)
  local free = cell.on_hand - cell.held - cell.committed - cell.safety_stock + before
  cell.set_aside = math.min(clamp(math.max(math.min(free, before), free - kept)), cell.owed)
  cell.held = clamp(cell.held + cell.set_aside - before)
end

local ACTIONS = { [0] = shift, count, configure, drain }
local COUNT, DELETE, OWE, PROTECT, EXPECT = 1, 4, 5, 6, 7
local cell = {}
-- What one move of a write leaves for the next: how many units it made available, and how many more it had its
-- cell protect.
local carried_available, carried_protected = 0, 0

local function in_full(counter)
  return #counter == PLAIN_BYTES and counter .. NOTHING_OWED or counter
end

-- An import's usual row: a count that is the newest of a plain cell, in which nothing has moved since. For any other
-- it returns nil. It does what `count` would, without the table.
local function count_quiet_cell(levels, counted, flow_then, backdated, time)
  local on_hand, held, committed, safety_stock, cost, version, flows, counted_at, _, removed_at =
    unpack_fields(COUNTED_COUNTER, levels)
  if time <= counted_at or flows ~= pack('>i6I2', flow_then, backdated) or (version == 0 and flow_then ~= 0) then
    return nil
  end
  local kept = held + committed + safety_stock
  carried_available, carried_protected = clamp(counted - kept) - clamp(on_hand - kept), 0
  version = (version == 0 or counted ~= on_hand) and version + 1 or version
  return pack(COUNTED_COUNTER, counted, held, committed, safety_stock, cost, version, flows, time, NO_OVERDRAFT,
    removed_at)
end

-- Returns a fault, or nil with the counter's new levels.
local function try_one(levels, now, action, guard, a, b, c, d, time)
  local quiet = action == COUNT and b < 0 and #levels == PLAIN_BYTES and count_quiet_cell(levels, a, c, d, time)
  if quiet then
    return nil, quiet
  end
  local on_hand, held, committed, safety_stock, unit_cost, version, flow
  on_hand, held, committed, safety_stock, unit_cost, version, flow, cell.backdated, cell.counted_at,
    cell.overdraft, cell.overdraft_until, cell.removed_at, cell.owed, cell.set_aside, cell.protected =
    unpack_fields(COUNTER, in_full(levels))
  cell.on_hand, cell.held, cell.committed, cell.safety_stock, cell.unit_cost, cell.version, cell.flow =
    on_hand, held, committed, safety_stock, unit_cost, version, flow

  local made_available, newly_protected = carried_available, carried_protected
  carried_available, carried_protected = 0, 0
  if action == DELETE then
    return on_hand + held + committed + cell.owed + cell.protected > 0 and FAULTS.SHORT or nil, EMPTY
  elseif action == OWE then
    cell.owed = clamp(cell.owed + a)
  elseif action == EXPECT then
    return on_hand ~= a and FAULTS.STALE_FLOW or nil, levels
  elseif action == PROTECT then
    cell.protected, carried_protected = clamp(cell.protected + made_available), made_available
  else
    local available = clamp(on_hand - held - committed - safety_stock)
    cell.own_protected = -newly_protected
    local fault = ACTIONS[action](cell, now, guard, a, b, c, d, time)
    if fault then
      return fault
    elseif cell.owed > 0 or cell.set_aside > 0 then
      set_aside(cell, available + math.max(newly_protected, 0))
    end
    carried_available = clamp(cell.on_hand - cell.held - cell.committed - cell.safety_stock) - available
    if version == 0 or cell.on_hand ~= on_hand or cell.held ~= held or cell.committed ~= committed
      or cell.safety_stock ~= safety_stock or cell.unit_cost ~= unit_cost or cell.flow ~= flow then
      version = version + 1
    end
  end
  local layout = cell.owed + cell.set_aside + cell.protected > 0 and COUNTER or PLAIN
  return nil, pack(layout, cell.on_hand, cell.held, cell.committed, cell.safety_stock, cell.unit_cost,
    version, cell.flow, cell.backdated, cell.counted_at, cell.overdraft, cell.overdraft_until, cell.removed_at,
    cell.owed, cell.set_aside, cell.protected)
end

local moves = { EMPTY = EMPTY }

-- Makes each counter whole, in place. A rebuild loads most with their levels alone, and the newest removal of those may
-- have been at any time until now.
function moves.fill_in(counters, now)
  for slot = 1, #counters do
    local counter = counters[slot]
    if not counter then
      counters[slot] = EMPTY
    elseif #counter == LEVELS_BYTES then
      counters[slot] = counter .. pack(REST, 0, 0, now)
    elseif #counter ~= PLAIN_BYTES and #counter ~= PLAIN_BYTES + #NOTHING_OWED then
      error('a counter cannot be read')
    end
  end
  return counters
end

-- The counters one after another, each in full, as the journal and the reply have them.
function moves.join(counters)
  local plain = table.concat(counters, NOTHING_OWED) .. NOTHING_OWED
  if #plain == #counters * (PLAIN_BYTES + #NOTHING_OWED) then
    return plain
  end
  local whole = {}
  for slot = 1, #counters do
    whole[slot] = in_full(counters[slot])
  end
  return table.concat(whole)
end

-- The levels after a whole batch, or nil unless every move in it would pass. crates/journal/src/sums.rs makes the sums.
function moves.try_sums(sums, before, now)
  if sums == '' then
    return nil
  end
  local after, at = {}, 1
  for slot = 1, #before do
    local on_hand, held, committed, safety_stock, cost, version, flow, rest, removed_at =
      unpack_fields(SUMMED_COUNTER, before[slot])
    local by_on_hand, by_held, by_committed, made, least_on_hand, least_held, least_committed,
      least_free, least_uncommitted, most_in_all, removes, next_at = unpack_fields(SUM, sums, at)
    if on_hand < least_on_hand or held < least_held or committed < least_committed
      or on_hand - held - committed - safety_stock < least_free or on_hand - committed < least_uncommitted
      or on_hand + held + committed > most_in_all or #before[slot] > PLAIN_BYTES then
      return nil
    end
    after[slot], at = pack(SUMMED_COUNTER, on_hand + by_on_hand, held + by_held, committed + by_committed, safety_stock,
      cost, version + made, flow + by_on_hand, rest, removes == 1 and now or removed_at), next_at
  end
  return after
end

-- Puts the levels that one change's moves leave in `staged`, or else returns every fault and stages nothing.
function moves.try(change, before, staged, now)
  local memo_length, _, _, at = unpack_fields('>I4I4I4', change)
  local changed, faults = {}, nil
  at, carried_available, carried_protected = at + memo_length, 0, 0
  while at <= #change do
    local index, action, guard, a, b, c, d, time
    index, action, guard, a, b, c, d, time, at = unpack_fields(MOVE, change, at)
    local slot = index + 1
    local levels = changed[slot] or staged[slot] or before[slot]
    local fault, after = try_one(levels, now, action, guard, a, b, c, d, time)
    if fault then
      faults = faults or {}
      faults[#faults + 1] = pack(FAULT, index, fault) .. levels:sub(1, LEVELS_BYTES)
    else
      changed[slot] = after
    end
  end
  if faults then
    return table.concat(faults)
  end
  for slot, levels in pairs(changed) do
    staged[slot] = levels
  end
end

return moves
