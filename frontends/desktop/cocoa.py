"""Makes quitting on macOS go through the window. Left alone, Cocoa ends the process at once."""

from collections.abc import Callable
from typing import Any


def redirect_quit(cocoapy: Any, nswindow: Any, last_moment: Callable[[], object]) -> object:
    """Cmd+Q closes the window, as its button does. The result must be kept alive.

    Quit in the Dock, and logging out, cannot be refused. They only call `last_moment`.
    """
    application = cocoapy.ObjCClass("NSApplication").sharedApplication()
    menu = application.mainMenu().itemAtIndex_(0).submenu()
    for item in map(menu.itemAtIndex_, range(menu.numberOfItems())):
        if cocoapy.cfstring_to_string(item.keyEquivalent()) == "q":
            item.setTarget_(nswindow)
            item.setAction_(cocoapy.get_selector("performClose:"))

    def willTerminate_(self: object, notification: object) -> None:
        last_moment()

    subclass = cocoapy.ObjCSubclass("NSObject", "KibitzQuitObserver")
    subclass.method("v@")(willTerminate_)
    observer = cocoapy.ObjCClass("KibitzQuitObserver").alloc().init()
    cocoapy.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
        observer,
        cocoapy.get_selector("willTerminate:"),
        cocoapy.get_NSString("NSApplicationWillTerminateNotification"),
        None,
    )
    return subclass, observer
