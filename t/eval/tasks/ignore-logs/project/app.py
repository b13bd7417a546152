import logging

logging.basicConfig(filename="app.log")
logging.warning("started")
