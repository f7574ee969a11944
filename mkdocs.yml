site_name: "WordPress's isolation boundary"
copyright: An unofficial, model-written reading of public source, not reviewed by the WordPress project. Unknown does not mean absent.
docs_dir: site
site_dir: public

theme:
  name: material
  font: false # otherwise every page calls Google Fonts
  icon:
    logo: material/layers-triple-outline
  features: [search.highlight, toc.integrate]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

markdown_extensions:
  - attr_list
  - md_in_html
  - toc: {permalink: true}

plugins: [search, posture]
