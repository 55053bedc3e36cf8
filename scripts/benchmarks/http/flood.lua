-- Repeats one POST from one address. Its arguments: the body's file, and "cookies" to invent them.
local body, invents_cookies
local sent = 0

function init(args)
  body = io.open(args[1]):read("*a")
  invents_cookies = args[2] == "cookies"
end

function request()
  sent = sent + 1
  local headers = { ["Content-Type"] = "application/json", ["X-Forwarded-For"] = "192.0.2.1" }
  if invents_cookies then headers["Cookie"] = string.format("hangbot=%032x", sent) end
  return wrk.format("POST", nil, headers, body)
end
