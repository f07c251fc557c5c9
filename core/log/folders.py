"""Tells the folders in which a database is at risk: shares, and those that are synced."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path, PurePath

_NETWORK_SYSTEMS = re.compile(
    r"nfs\d?|cifs|smb\w*|afpfs|afs|9p|ceph|glusterfs|lustre|vboxsf|virtiofs|webdav|davfs"
    r"|fuse\.(sshfs|rclone|gvfsd-fuse|glusterfs|s3fs|vmhgfs-fuse)"
)
_SYNCED_NAMES = re.compile(
    r"(dropbox|onedrive|google ?drive|my drive|icloud ?drive|nextcloud|owncloud)( [-(].*)?"
    r"|mobile documents|cloudstorage",
    re.IGNORECASE,
)
_SYNC_MARKERS = (".stfolder", ".dropbox.cache", ".nextcloudsync.log", ".owncloudsync.log")
"""What sync programs keep at the top of their folder, whatever it is called."""


def is_synced(folder: Path) -> bool:
    return any(
        _SYNCED_NAMES.fullmatch(above.name)
        or any(os.path.lexists(above / marker) for marker in _SYNC_MARKERS)
        for above in (folder, *folder.parents)
    )


def is_remote(folder: PurePath) -> bool:
    """Whether a folder is on another machine. For a mapped drive, resolve the path first."""
    if folder.drive:
        return bool(re.match(r"\\\\(?![?.]\\[A-Za-z]:)", folder.drive))
    with suppress(OSError):
        # Most logs are on the system's own disk, and need not wait for psutil to load.
        if Path(folder).stat().st_dev != Path("/").stat().st_dev:
            return bool(_NETWORK_SYSTEMS.fullmatch(_file_system(folder)))
    return False


def _file_system(folder: PurePath) -> str:
    if sys.platform == "win32":
        return ""
    import psutil

    mounts = {PurePath(part.mountpoint): part.fstype for part in psutil.disk_partitions(all=True)}
    return next((mounts[above] for above in (folder, *folder.parents) if above in mounts), "")
