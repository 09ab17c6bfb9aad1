-- Whether the scope needs each request's URL or answer, which `url_states` does not have.
CREATE OR REPLACE MACRO filters_rows() AS filters_urls() OR filters_answers();
