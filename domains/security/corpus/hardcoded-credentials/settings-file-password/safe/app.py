import yaml

with open("config/production.yaml") as stream:
    settings = yaml.safe_load(stream)
