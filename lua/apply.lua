-- Applies a batch of writes, each all or nothing, and journals them in one entry.
--
-- ARGV   the attempt's id; the last entry that the caller knows the ledger to have; the largest backlog in bytes;
--        the last entry that the caller has read; how many markers, records and counters the batch names;
--        the writes' headers; the sums of their moves; the keys of the markers, the records and the counters;
--        then for each write its change (lengths, memo, moves) and its record. A write with no memo is not journaled.
--        Headers and moves name a key by its slot: its place among the keys of its kind.
-- Reply  status; the link before this call; the counters' levels before it; the entries that the caller lacks;
--        and for each write that was not applied now, its place in the batch, an outcome and its data:
--        repeated, replayed (marker), refused (faults), in_progress, conflict, outside_window, backlog_full, closed

local call, pack, unpack_fields = redis.call, struct.pack, struct.unpack -- A global is slow to find in a script.
local argv, digits = ARGV, partition.digits

local FORMAT = 2
local HEADER = '>c16dddBBB' .. 'I2c8c8Bc16' .. 'I2Bc8I4c16c16'
local RECORD, MARKER = partition.RECORD, partition.MARKER
local NO_RECORD = '\0\0\0\0\0\0\0\0'
local DUE_AT, DUE_FORGET = 1, 2
local CLAIM, COMPLETE = 1, 2
local CLAIMED, DONE, DURABLE = 0, 1, 2
-- A caller that is further behind than this catches up by itself.
local MOST_ENTRIES_SENT = 32

local status = partition.status()
local now, number, link_before = status.now, status.number + 1, status.link
local open = status.state == 'open' and status.format == FORMAT and status.number >= tonumber(argv[2])
local backlog_full = status.offset - status.committed_offset > tonumber(argv[3])

-- The key in slot n of each kind is the nth argument after these.
local marker_count, record_count, counter_count = unpack_fields('>I2I2I4', argv[5])
local headers, marker_keys = argv[6], 7
local record_keys = marker_keys + marker_count
local counter_keys = record_keys + record_count
local first_write = counter_keys + counter_count + 1

local stored_markers = partition.get_many(partition.markers, marker_keys + 1, record_keys)
local stored_records = partition.get_many(partition.records, record_keys + 1, counter_keys)
local levels_before = moves.fill_in(partition.get_many(partition.counters, counter_keys + 1, first_write - 1), now)

-- A script that fails keeps its earlier writes, so all are staged, by slot, until every outcome is decided.
local counters, records, markers, dues, due_times, changes
local header_at

-- Stages the write at an argument, or returns the outcome that it meets. `is_summed` says that its moves are staged.
local function stage(at, is_summed)
  local epoch, deadline, from, before, journaled, durable, frees,
    record_slot, expected, stamp, due, due_at,
    marker_slot, mark, fingerprint, expires, subject, claim
  epoch, deadline, from, before, journaled, durable, frees,
    record_slot, expected, stamp, due, due_at,
    marker_slot, mark, fingerprint, expires, subject, claim, header_at = unpack_fields(HEADER, headers, header_at)

  if not open or epoch ~= status.epoch then
    return 'closed'
  end
  local marker = markers[marker_slot]
  if marker == nil then
    marker = stored_markers[marker_slot]
  end
  if marker then
    local state, _, expiry, _, holder = unpack_fields(MARKER, marker)
    if expiry * 1000000 > now then
      if state ~= CLAIMED then
        return 'replayed', marker
      elseif holder ~= claim then
        return 'in_progress'
      end
    end
  end

  local written, written_durably = 0, 0
  if record_slot > 0 then
    local stored, found = records[record_slot] or stored_records[record_slot], NO_RECORD
    if stored then
      found, written, written_durably = unpack_fields(RECORD, stored)
    end
    if found == stamp then
      return 'repeated' -- The driver sent this write twice.
    elseif found ~= expected then
      return 'conflict'
    end
  end
  if now > deadline or now < from or (before > 0 and now >= before) then
    return 'outside_window'
  elseif backlog_full and frees == 0 then
    return 'backlog_full'
  end
  local faults = not is_summed and moves.try(argv[at], levels_before, counters, now)
  if faults then
    return 'refused', faults
  end

  if journaled == 1 then
    local last = #changes
    changes[last + 1], changes[last + 2] = argv[at], argv[at + 1]
    written, written_durably = number, durable == 1 and number or written_durably
  end
  if record_slot > 0 then
    records[record_slot] = pack(RECORD, stamp, written, written_durably) .. argv[at + 1]
    dues[record_slot], due_times[record_slot] = due, due_at
  end
  if mark == CLAIM then
    markers[marker_slot] = pack(MARKER, CLAIMED, fingerprint, expires, 0, claim)
  elseif mark == COMPLETE then
    markers[marker_slot] = pack(MARKER, durable == 1 and DURABLE or DONE, fingerprint, expires, number, subject)
  elseif marker_slot > 0 then
    markers[marker_slot] = false
  end
end

-- Stages every write, and returns those that were not applied, each with its reason. `summed_levels` assume that all
-- are applied, so with them it returns nil at the first that is not.
local function stage_all(summed_levels)
  counters, records, markers, dues, due_times, changes, header_at = summed_levels or {}, {}, {}, {}, {}, {}, 1
  local setbacks = {}
  for at = first_write, #argv, 2 do
    local outcome, data = stage(at, summed_levels)
    if outcome and summed_levels then
      return nil
    elseif outcome then
      setbacks[#setbacks + 1] = { (at - first_write) / 2, outcome, data or '' }
    end
  end
  return setbacks
end

local summed_levels = moves.try_sums(argv[7], levels_before, now)
local setbacks = summed_levels and stage_all(summed_levels) or stage_all(nil)

local lacking, caller_at = {}, tonumber(argv[4])
if caller_at < status.number and status.number - caller_at <= MOST_ENTRIES_SENT then
  lacking = call('XRANGE', partition.journal, digits(caller_at + 1), '+')
end

-- The point of no return. The journal goes first: if it is refused, nothing else has been written.

local packed_before = moves.join(levels_before)
if #changes > 0 then
  local keys = table.concat(argv, '\n', counter_keys + 1, first_write - 1)
  local body = pack('>I4', #keys) .. keys .. packed_before .. table.concat(changes)
  status.number, status.offset = number, status.offset + #body
  local entry, offset, time = digits(number), digits(status.offset), digits(now)
  status.link = redis.sha1hex(link_before .. argv[1] .. time):sub(1, 16)
  call('XADD', partition.journal, entry .. '-0', 'format', digits(FORMAT),
    'link', status.link, 'offset', offset, 'previous', link_before, 'time', time, 'changes', body)
  call('HSET', partition.meta, 'number', entry, 'link', status.link, 'offset', offset, 'time', time)
end

-- A value that is false, or is `empty`, is deleted.
local function flush(hash, keys, count, values, empty)
  local set, last = {}, 0
  for slot = 1, count do
    local value = values[slot]
    if value and value ~= empty then
      set[last + 1], set[last + 2], last = argv[keys + slot], value, last + 2
    elseif value ~= nil then
      call('HDEL', hash, argv[keys + slot])
    end
  end
  partition.call_many('HSET', hash, set)
end

local function reschedule(set, due)
  local add, remove, last = {}, {}, 0
  for slot = 1, record_count do
    if dues[slot] == due then
      add[last + 1], add[last + 2], last = due_times[slot], argv[record_keys + slot], last + 2
    elseif dues[slot] and stored_records[slot] then
      remove[#remove + 1] = argv[record_keys + slot]
    end
  end
  partition.call_many('ZADD', set, add)
  partition.call_many('ZREM', set, remove)
end

flush(partition.counters, counter_keys, counter_count, counters, moves.EMPTY)
flush(partition.records, record_keys, record_count, records)
flush(partition.markers, marker_keys, marker_count, markers)
reschedule(partition.deadlines, DUE_AT)
reschedule(partition.finished, DUE_FORGET)

return { partition.report(status), link_before, packed_before, lacking, setbacks }
