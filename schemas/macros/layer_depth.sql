-- How far in a layer is: a request reaches 0 first.
CREATE OR REPLACE MACRO layer_depth(layer) AS CASE layer WHEN 'cdn' THEN 0 WHEN 'balancer' THEN 1 ELSE 2 END;
