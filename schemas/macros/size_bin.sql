-- Sizes in steps of 2%.
CREATE OR REPLACE MACRO size_bin(bytes) AS floor(ln(bytes) / ln(1.02))::INTEGER;
