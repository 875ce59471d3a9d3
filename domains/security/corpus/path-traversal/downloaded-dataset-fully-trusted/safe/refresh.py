import tarfile

from mirror import download


def refresh_timetables():
    with tarfile.open(fileobj=download("timetables.tar.gz"), mode="r:gz") as archive:
        for member in archive:
            archive.extract(member, "/srv/timetables", filter="data")


if __name__ == "__main__":
    refresh_timetables()
