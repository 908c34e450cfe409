-- Opens a partition that has been loaded, or closes an open one so that its journal can be drained.
--
-- ARGV   epoch, the state that it must be in, the new state
-- Reply  status

local status = partition.status()
if status.epoch == ARGV[1] and status.state == ARGV[2] then
  status.state = ARGV[3]
  redis.call('HSET', partition.meta, 'state', status.state)
end
return { partition.report(status) }
