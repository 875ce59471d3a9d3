package shop;

import java.rmi.registry.LocateRegistry;

class Daemon {
    private LoopbackSockets sockets;

    void start() throws Exception {
        LocateRegistry.createRegistry(1099, null, sockets);
    }
}
