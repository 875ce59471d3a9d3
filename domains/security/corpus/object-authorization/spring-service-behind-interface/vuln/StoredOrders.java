package shop;

import org.springframework.stereotype.Service;

@Service
class StoredOrders implements Orders {
    private OrderRepository repository;

    @Override
    public void cancel(Long id, String user) {
        Order order = repository.findById(id).orElseThrow();
        order.setState("cancelled");
        repository.save(order);
    }
}
