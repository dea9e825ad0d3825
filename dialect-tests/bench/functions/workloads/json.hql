SELECT device, sum(CAST(get_json_object(payload, '$.cart.items') AS INT)), sum(length(cart))
FROM visits LATERAL VIEW json_tuple(payload, 'device', 'cart') j AS device, cart GROUP BY device;
