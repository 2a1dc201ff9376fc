{# An external model is built as a table, so there is no file to make a view of. #}
{% macro register_upstream_external_models() %}{% endmacro %}
